caption-tour-name = 精选景点
caption-stop = 第 { $number } 站
caption-pair = { $first }：{ $second }
caption-sentence = { $text }。
caption-building = 建筑
caption-open-space = 开放空间
caption-also = 又名{ $name }
caption-floors = { $count } 层
caption-height = 高 { $metres } 米
caption-hectares = 占地约 { $area } 公顷
caption-square-metres = 占地约 { $area } 平方米
caption-indoors = { $kind }在这栋建筑内
caption-year = { $year }年
caption-decade = { $year }年代
caption-when =
    { $relation ->
        [about] 约{ $date }
        [before] { $date }以前
        [after] { $date }以后
        [during] { $date }
       *[in] { $date }
    }
caption-between = { $first }年至{ $last }年间
caption-dated =
    { $event ->
        [built] { $when }建成
        [opened] { $when }开放
       *[made] { $when }落成
    }
caption-to-design = { caption-dated }，由{ $maker }设计
caption-made-by = { caption-dated }，作者为{ $maker }
caption-designed = 由{ $maker }设计
caption-amenity =
    { $kind ->
        [library] 图书馆
        [cafe] 咖啡馆
        [food-court] 食堂
        [restaurant] 餐厅
        [cash-machine] 自动取款机
       *[toilets] 卫生间
    }
caption-list = { $first }、{ $second }
caption-inside = 内有{ $places }
caption-also-inside = 楼内还有{ $places }
caption-neighbour = { compass-side }是{ $name }
caption-next-to = 紧邻的{ $first }
caption-next-to-two = 紧邻的{ $first }，{ $second }
caption-street = 位于{ $name }旁
caption-distant = { compass-side }约 { $metres } 米处是{ $name }
