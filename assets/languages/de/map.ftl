map = Campusplan
map-small = Karte Ihres Standorts
map-north = N
map-zoom-in = Vergrößern
map-zoom-out = Verkleinern
map-close = Karte schließen
map-keys = Die Pfeiltasten verschieben die Karte, Plus und Minus zoomen, die Eingabetaste führt zu ihrer Mitte, und Escape schließt sie.
