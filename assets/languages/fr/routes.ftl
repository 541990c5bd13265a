compass-name =
    { $point ->
        [north] nord
        [north-east] nord-est
        [east] est
        [south-east] sud-est
        [south] sud
        [south-west] sud-ouest
        [west] ouest
       *[north-west] nord-ouest
    }
compass-side =
    { $point ->
        [north] au nord
        [north-east] au nord-est
        [east] à l’est
        [south-east] au sud-est
        [south] au sud
        [south-west] au sud-ouest
        [west] à l’ouest
       *[north-west] au nord-ouest
    }

whereabouts-in = dans { $building }
whereabouts-level = niveau { $level }
whereabouts-side = côté { compass-name }
whereabouts-beside = { compass-side } de { $building }
whereabouts-from = { $metres } m { compass-side } de { $building }
whereabouts-at = à { $position }

route-follow =
    { $way ->
        [named] suivez { $name }
        [pavement] suivez le chemin qui longe { $name }
        [road] suivez la route
        [steps-up] montez l’escalier
        [steps-down] descendez l’escalier
        [steps] prenez l’escalier
        [ramp-up] montez la rampe
        [ramp-down] descendez la rampe
        [escalator] prenez l’escalier mécanique
        [steps-ramp] prenez la rampe à côté de l’escalier
        [lift] prenez l’ascenseur
        [bridge] traversez le pont
        [pier] suivez la jetée
        [underpass] prenez le passage souterrain
        [named-square] traversez { $name }
        [square] traversez la place
        [paving] traversez la zone pavée
        [open-ground] traversez le terrain dégagé
       *[path] suivez le chemin
    }
route-via =
    { $way ->
        [named] par { $name }
        [pavement] par le chemin qui longe { $name }
        [road] par la route
        [steps-up] en montant l’escalier
        [steps-down] en descendant l’escalier
        [steps] par l’escalier
        [ramp-up] en montant la rampe
        [ramp-down] en descendant la rampe
        [escalator] par l’escalier mécanique
        [steps-ramp] par la rampe à côté de l’escalier
        [lift] par l’ascenseur
        [bridge] par le pont
        [pier] par la jetée
        [underpass] par le passage souterrain
        [named-square] en traversant { $name }
        [square] en traversant la place
        [paving] en traversant la zone pavée
        [open-ground] en traversant le terrain dégagé
       *[path] par le chemin
    }
route-depart = partez direction { compass-name } { route-via }
route-continue = continuez { route-via }
route-turn =
    { $turn ->
        [bear-left] obliquez à gauche
        [bear-right] obliquez à droite
        [sharp-left] tournez franchement à gauche
        [sharp-right] tournez franchement à droite
        [left] tournez à gauche
       *[right] tournez à droite
    }
route-turn-at = { route-turn } au niveau de { $landmark }
route-turn-near = { route-turn } près de { $landmark }
route-turn-and-follow = { $turning } et { route-follow }
route-turn-beside = { $turning } et suivez le chemin qui la longe
route-turn-to-stay = { $turning } pour rester sur { $name }
route-turn-in-square = { $turning } pour rester sur la place
route-lift-then = prenez l’ascenseur, puis { $step }
route-private = { $step } (privé)
route-past = { $step }, en passant devant { $landmark }
route-arrive = arrivée : { $name }
route-arrive-short = arrêtez-vous ici, au plus près de { $name }
route-destination = votre destination
route-arrive-in = { $step }, dans { $building }
route-door =
    { $door ->
        [main] l’entrée principale
        [private-main] l’entrée principale, privée,
        [private] la porte privée
       *[plain] la porte
    }
route-arrive-door =
    { $side ->
        [left] { $step } ; { route-door } est à votre gauche
        [right] { $step } ; { route-door } est à votre droite
       *[ahead] { $step } ; { route-door } est devant vous
    }

route-heading = À pied de { $from } à { $to }
route-heading-step-free = Sans marches de { $from } à { $to }
route-warning = Attention : { $warning }
route-no-steps = sans marches
route-flights =
    { $count ->
        [one] { $count } escalier
       *[other] { $count } escaliers
    }
route-lifts =
    { $count ->
        [one] { $count } ascenseur
       *[other] { $count } ascenseurs
    }
route-hindered = non accessible ({ route-hindrance })
route-hindrance =
    { $hindrance ->
        [door-steps] des marches à la porte
        [steps] des marches
        [escalator] un escalier mécanique
        [kerb] une bordure haute
        [stile] un échalier ou un tourniquet
        [narrow] un passage étroit
        [rough] un sol inégal
       *[marked] un chemin ou une porte inaccessible en fauteuil
    }
route-slope = pente maximale de { $percent } %
route-slope-coarse = pente maximale d’environ { $percent } % (relief approximatif)
route-slope-partial = pente maximale connue de { $percent } % (relief inconnu)
route-slope-unknown-coarse = pente inconnue (relief approximatif)
route-slope-unknown = pente inconnue (relief inconnu)

route-thing =
    { $thing ->
        [named-door] la porte de { $name }
        [named-building] le bâtiment { $name }
        [building] un bâtiment
        [door] la porte
        [some-path] un chemin
        [some-area] une zone
        [motorway] l’autoroute
        [road] la route
        [path] le chemin
        [stairway] l’escalier
        [gate] le portail
        [barrier] la barrière
        [kerb] la bordure
        [lift] l’ascenseur
        [railway] la voie ferrée
        [pitch] le terrain de sport
        [planted-bed] le massif
        [garden] le jardin
        [wall] un mur
        [hedge] une haie
        [fence] une clôture
        [shut-gate] un portail fermé
        [railing] une rambarde
        [deck] un pont bas ou une rampe
        [underpass] un passage souterrain
        [post] un arbre ou du mobilier urbain
        [structure] une construction
        [water] l’eau
        [slope] une pente trop raide
        [edge] le bord de la carte
        [steps] des marches
        [ground] un terrain infranchissable
       *[area] la zone
    }
route-closed = { $thing } est inaccessible
route-closed-from = { $closed } à partir du { $date }
route-closed-until = { $closed } jusqu’au { $date }
route-closed-because = { $closed } : { $reason }
route-closed-now = { $thing } est inaccessible à cette heure ; horaires : { $hours }

route-avoids = { $closed }. Cet itinéraire l’évite.
route-no-door-at-start = La carte n’indique aucune porte de { $name } accessible sans marches. L’itinéraire commence au point accessible le plus proche, à { $metres } m du bâtiment.
route-no-door-at-end = La carte n’indique aucune porte de { $name } accessible sans marches. L’itinéraire s’arrête au point accessible le plus proche, à { $metres } m du bâtiment.
route-ends-short = L’itinéraire s’arrête au point accessible le plus proche, à { $metres } m de { $name }.
route-too-steep = Aucun itinéraire sans marches ne reste sous { $limit } % de pente. Celui-ci est le plus doux, et sa pente maximale est de { $part }, à { $position }.
route-steep-part = { $percent } %
route-steep-on = { $part } sur { $thing }
route-steep-near = { $part } près de { $landmark }
route-is-private = { $thing } est à usage privé. L’itinéraire n’y passe que parce qu’une de ses extrémités se trouve derrière.
route-has-hours = { $thing } a des horaires d’ouverture : { $hours }.
route-is-limited = { $thing } est difficile à franchir en fauteuil roulant.
route-unpaved = L’itinéraire traverse { $metres } m de terrain sans chemin cartographié.
route-door-unknown = La carte ne dit pas si cette porte de { $name } est sans marches.
route-door-guessed = Aucune porte sans marches de { $name } n’est cartographiée : l’itinéraire s’arrête là où une porte est probable.
route-coarse-elevation = Le relief, mesuré tous les { $metres } m, ne montre pas les rampes : les pentes peuvent être plus fortes.
route-no-elevation = Le relief est inconnu : seules les pentes indiquées sur la carte sont connues.

route-refused = Aucun itinéraire : { $reason }
route-demolished = le bâtiment est démoli dans ce projet
route-no-door = le bâtiment n’a aucune porte pour les visiteurs qui donne sur un espace libre
route-door-blocked = la porte est bloquée par { $things }
route-no-footing = on ne peut pas s’y tenir ({ $things })
route-shut-in = le départ est enfermé par { $things }
route-cut-off = la destination est isolée par { $things }
route-one-way = tous les chemins sont à sens unique dans l’autre sens
route-not-step-free = tous les chemins ont des marches, quittent les allées ou sont fermés aux fauteuils roulants

route-blocked = Le passage est bloqué ici
route-arrived = Vous êtes à destination : { $name }
route-arrived-near = L’itinéraire ne va pas plus près de { $name }
