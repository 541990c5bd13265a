map = 校园地图
map-small = 您所在位置的地图
map-north = 北
map-zoom-in = 放大
map-zoom-out = 缩小
map-close = 关闭地图
map-keys = 方向键移动地图，加号和减号缩放，回车键步行到地图中心，Esc 键关闭地图。
