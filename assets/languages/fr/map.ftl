map = Plan du campus
map-small = Plan de votre position
map-north = N
map-zoom-in = Zoom avant
map-zoom-out = Zoom arrière
map-close = Fermer le plan
map-keys = Les flèches déplacent le plan, plus et moins zooment, Entrée vous conduit à son centre et Échap le ferme.
