compass-name =
    { $point ->
        [north] 北
        [north-east] 东北
        [east] 东
        [south-east] 东南
        [south] 南
        [south-west] 西南
        [west] 西
       *[north-west] 西北
    }
compass-side =
    { $point ->
        [north] 北侧
        [north-east] 东北侧
        [east] 东侧
        [south-east] 东南侧
        [south] 南侧
        [south-west] 西南侧
        [west] 西侧
       *[north-west] 西北侧
    }

whereabouts-in = 在{ $building }内
whereabouts-level = { $level } 层
whereabouts-side = { compass-side }
whereabouts-beside = { $building }{ compass-side }
whereabouts-from = { $building }{ compass-side } { $metres } 米
whereabouts-at = 位于 { $position }

route-follow =
    { $way ->
        [named] 沿{ $name }走
        [pavement] 沿{ $name }旁的小路走
        [road] 沿道路走
        [steps-up] 上台阶
        [steps-down] 下台阶
        [steps] 走台阶
        [ramp-up] 上坡道
        [ramp-down] 下坡道
        [escalator] 乘自动扶梯
        [steps-ramp] 走台阶旁的坡道
        [lift] 乘电梯
        [bridge] 过桥
        [pier] 沿码头走
        [underpass] 穿过地下通道
        [named-square] 穿过{ $name }
        [square] 穿过广场
        [paving] 穿过铺装地面
        [open-ground] 穿过空地
       *[path] 沿小路走
    }
route-via =
    { $way ->
        [named] 沿{ $name }
        [pavement] 沿{ $name }旁的小路
        [road] 沿道路
        [steps-up] 上台阶
        [steps-down] 下台阶
        [steps] 经台阶
        [ramp-up] 上坡道
        [ramp-down] 下坡道
        [escalator] 乘自动扶梯
        [steps-ramp] 经台阶旁的坡道
        [lift] 乘电梯
        [bridge] 过桥
        [pier] 沿码头
        [underpass] 穿过地下通道
        [named-square] 穿过{ $name }
        [square] 穿过广场
        [paving] 穿过铺装地面
        [open-ground] 穿过空地
       *[path] 沿小路
    }
route-depart = { route-via }向{ compass-name }走
route-continue = 继续{ route-via }走
route-turn =
    { $turn ->
        [bear-left] 稍向左转
        [bear-right] 稍向右转
        [sharp-left] 向左急转
        [sharp-right] 向右急转
        [left] 左转
       *[right] 右转
    }
route-turn-at = 在{ $landmark }处{ route-turn }
route-turn-near = 在{ $landmark }附近{ route-turn }
route-turn-and-follow = { $turning }，{ route-follow }
route-turn-beside = { $turning }，沿它旁边的小路走
route-turn-to-stay = { $turning }，继续沿{ $name }走
route-turn-in-square = { $turning }，继续在广场上走
route-lift-then = 乘电梯，然后{ $step }
route-private = { $step }（私有区域）
route-past = { $step }，途经{ $landmark }
route-arrive = 到达{ $name }
route-arrive-short = 在此停下，这是离{ $name }最近的可达位置
route-destination = 目的地
route-arrive-in = { $step }，位于{ $building }内
route-door =
    { $door ->
        [main] 正门
        [private-main] 不对外开放的正门
        [private] 不对外开放的门
       *[plain] 入口
    }
route-arrive-door =
    { $side ->
        [left] { $step }；{ route-door }在您左侧
        [right] { $step }；{ route-door }在您右侧
       *[ahead] { $step }；{ route-door }在正前方
    }

route-heading = 从{ $from }步行到{ $to }
route-heading-step-free = 从{ $from }到{ $to }的无障碍路线
route-warning = 注意：{ $warning }
route-no-steps = 无台阶
route-flights = { $count } 段台阶
route-lifts = { $count } 部电梯
route-hindered = 非无障碍（{ route-hindrance }）
route-hindrance =
    { $hindrance ->
        [door-steps] 门口有台阶
        [steps] 台阶
        [escalator] 自动扶梯
        [kerb] 高路缘
        [stile] 梯蹬或闸机
        [narrow] 狭窄通道
        [rough] 路面不平
       *[marked] 轮椅无法通行的道路或门
    }
route-slope = 最大坡度 { $percent }%
route-slope-coarse = 最大坡度约 { $percent }%（高程数据较粗）
route-slope-partial = 已知最大坡度 { $percent }%（无高程数据）
route-slope-unknown-coarse = 坡度未知（高程数据较粗）
route-slope-unknown = 坡度未知（无高程数据）

route-thing =
    { $thing ->
        [named-door] { $name }的门
        [named-building] 建筑{ $name }
        [building] 一栋建筑
        [door] 门
        [some-path] 一条小路
        [some-area] 一片区域
        [motorway] 高速公路
        [road] 道路
        [path] 小路
        [stairway] 台阶
        [gate] 大门
        [barrier] 路障
        [kerb] 路缘
        [lift] 电梯
        [railway] 铁路
        [pitch] 运动场
        [planted-bed] 花坛
        [garden] 花园
        [wall] 墙
        [hedge] 树篱
        [fence] 围栏
        [shut-gate] 关闭的大门
        [railing] 栏杆
        [deck] 低矮的桥或坡道
        [underpass] 地下通道
        [post] 树木或街道设施
        [structure] 构筑物
        [water] 水域
        [slope] 过陡的斜坡
        [edge] 地图边缘
        [steps] 台阶
        [ground] 无法通行的地面
       *[area] 该区域
    }
route-closed = { $thing }已封闭
route-closed-from = { $closed }，自 { $date } 起
route-closed-until = { $closed }，至 { $date } 止
route-closed-because = { $closed }：{ $reason }
route-closed-now = { $thing }此时关闭；开放时间为 { $hours }

route-avoids = { $closed }。本路线已绕行。
route-no-door-at-start = 地图上没有可无障碍到达的{ $name }无障碍入口。路线从最近的可达位置开始，距建筑 { $metres } 米。
route-no-door-at-end = 地图上没有可无障碍到达的{ $name }无障碍入口。路线止于最近的可达位置，距建筑 { $metres } 米。
route-ends-short = 路线止于最近的可达位置，距{ $name } { $metres } 米。
route-too-steep = 没有坡度不超过 { $limit }% 的无障碍路线。这是最平缓的一条，最陡处为 { $part }，位于 { $position }。
route-steep-part = { $percent }%
route-steep-on = { $part }（{ $thing }）
route-steep-near = { $part }，靠近{ $landmark }
route-is-private = { $thing }不对外开放。路线经过这里，只因起点或终点在其后方。
route-has-hours = { $thing }的开放时间：{ $hours }。
route-is-limited = 轮椅较难通过{ $thing }。
route-unpaved = 路线有 { $metres } 米经过地图上没有道路的地面。
route-door-unknown = 地图未标明{ $name }的这个入口是否无障碍。
route-door-guessed = 地图上没有{ $name }的无障碍入口，因此路线止于可能有门的位置。
route-coarse-elevation = 高程数据的间距为 { $metres } 米，不足以显示坡道，实际坡度可能更大。
route-no-elevation = 没有高程数据，除地图标明之处外，坡度均未知。

route-refused = 没有路线：{ $reason }
route-demolished = 该建筑在此方案中已拆除
route-no-door = 该建筑没有通向空地的访客入口
route-door-blocked = 入口被{ $things }挡住
route-no-footing = 由于{ $things }，那里无法站立
route-shut-in = 起点被{ $things }围住
route-cut-off = 目的地被{ $things }隔断
route-one-way = 通往那里的路都是反向单行
route-not-step-free = 通往那里的路都有台阶、偏离铺装道路或不允许轮椅通行

route-blocked = 此处道路受阻
route-arrived = 您已到达{ $name }
route-arrived-near = 路线到此为止，这里离{ $name }最近
