notice-speed = 速度 { $percent }%
notice-mode-barred = 此场景不允许这种移动方式
notice-no-tour = 没有导览：地图上没有已命名的地点
notice-broken-tour = 没有导览：{ $reason }
notice-tour-over = 这是最后一站，您可以从这里随意漫步
notice-choose-move = 要更改这栋建筑，请先在卡片上选择“移动”或按 { $key }
notice-bad-link = 无法打开此链接
