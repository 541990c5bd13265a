### The minimap and the full map.

map = Map of the campus
map-small = Map of where you are
map-north = N
map-zoom-in = Zoom in
map-zoom-out = Zoom out
map-close = Close the map
map-keys = Arrow keys move the map, plus and minus zoom, Enter walks to its middle, and Escape closes it.
