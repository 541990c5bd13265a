card-unnamed-building = Bâtiment sans nom
card-in = Dans { $building }
card-on-level = Dans { $building }, niveau { $level }
card-photo-of = Photo de { $name }
card-inside = À l’intérieur
card-accessible-toilets = Toilettes accessibles sur place
wheelchair-yes = Accessible en fauteuil roulant
wheelchair-limited = Partiellement accessible en fauteuil roulant
wheelchair-no = Non accessible en fauteuil roulant
card-height = { $metres } m de haut
card-size = { $metres } m de haut · { $floors }
card-size-from-floors = Environ { $metres } m de haut · { $floors }
card-size-guessed = Environ { $metres } m de haut · { $floors } (estimation)
card-move = Déplacer
card-done = Terminé
card-edit = Modifier
card-rotate-left = Tourner vers la gauche
card-rotate-right = Tourner vers la droite
card-drag = Faites-le glisser pour le déplacer
card-drag-or-keys = Faites-le glisser pour le déplacer, ou utilisez { $keys }
card-moved = Déplacé de { $metres } m, { $degrees }°
card-only-you = Vous seul le voyez, jusqu’à ce que vous quittiez la page.
card-floors =
    { $floors ->
        [one] { $floors } niveau
       *[other] { $floors } niveaux
    }

categories = Catégories
category-food = Restauration
category-study = Étudier
category-housing = Logement
category-parking = Stationnement
category-toilets = Toilettes
category-transport = Transports
category-sport = Sport
category-more = Afficher plus
category-count =
    { $count ->
        [one] { $count } lieu
       *[other] { $count } lieux, du plus proche au plus éloigné
    }

places = Lieux
places-all = Liste des lieux
places-buildings = Bâtiments
places-others = Autres lieux
places-also = Voir plus haut
places-find = Trouver un lieu
places-found = Lieux trouvés : { $count }
page-site = Ce site
page-campus-in-3d = Le campus en 3D
page-see-in-3d = Voir en 3D
places-lead =
    { $count ->
        [one] { $count } lieu du campus, et où le trouver.
       *[other] { $count } lieux du campus, et où les trouver.
    }

page-tour = Visite
page-stops-on-foot = { $stops }, { $distance } à pied
page-tour-lead = { $length }. Faites glisser une vue pour regarder tout autour.
page-route = Parcours
page-route-map = Plan du parcours, nord en haut
page-viewpoint = Point de vue : { $name }
page-panorama = Vue à 360 degrés : { $name }
page-nearby = À proximité : { $places }.
page-next = Suivant : { $name }
page-on-foot = { $distance } à pied
page-by-air = { $distance } par les airs
page-panorama-keys = Les flèches orientent la vue, plus et moins zooment, et Origine revient à la première vue.
page-panorama-role = panorama
page-turn-left = Tourner à gauche
page-turn-right = Tourner à droite
page-full-screen = Plein écran
page-photo-360 = Photo à 360°
page-photo-turned = Photo à 360°, tournée de { $degrees }°
page-facing = Direction : { compass-name }
page-stops =
    { $count ->
        [1] Un arrêt
       *[other] { $count } arrêts
    }
