map = Mapa del campus
map-small = Mapa de dónde estás
map-north = N
map-zoom-in = Acercar
map-zoom-out = Alejar
map-close = Cerrar el mapa
map-keys = Las flechas mueven el mapa, más y menos cambian el zoom, Intro te lleva a su centro y Escape lo cierra.
