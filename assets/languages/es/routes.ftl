compass-name =
    { $point ->
        [north] norte
        [north-east] noreste
        [east] este
        [south-east] sureste
        [south] sur
        [south-west] suroeste
        [west] oeste
       *[north-west] noroeste
    }
compass-side =
    { $point ->
        [north] al norte
        [north-east] al noreste
        [east] al este
        [south-east] al sureste
        [south] al sur
        [south-west] al suroeste
        [west] al oeste
       *[north-west] al noroeste
    }

whereabouts-in = en { $building }
whereabouts-level = planta { $level }
whereabouts-side = lado { compass-name }
whereabouts-beside = { compass-side } de { $building }
whereabouts-from = { $metres } m { compass-side } de { $building }
whereabouts-at = en { $position }

route-follow =
    { $way ->
        [named] sigue por { $name }
        [pavement] sigue el camino junto a { $name }
        [road] sigue la calle
        [steps-up] sube las escaleras
        [steps-down] baja las escaleras
        [steps] toma las escaleras
        [ramp-up] sube la rampa
        [ramp-down] baja la rampa
        [escalator] toma la escalera mecánica
        [steps-ramp] toma la rampa junto a las escaleras
        [lift] toma el ascensor
        [bridge] cruza el puente
        [pier] sigue el muelle
        [underpass] cruza el paso subterráneo
        [named-square] cruza { $name }
        [square] cruza la plaza
        [paving] cruza la zona pavimentada
        [open-ground] cruza el terreno abierto
       *[path] sigue el camino
    }
route-via =
    { $way ->
        [named] por { $name }
        [pavement] por el camino junto a { $name }
        [road] por la calle
        [steps-up] subiendo las escaleras
        [steps-down] bajando las escaleras
        [steps] por las escaleras
        [ramp-up] subiendo la rampa
        [ramp-down] bajando la rampa
        [escalator] por la escalera mecánica
        [steps-ramp] por la rampa junto a las escaleras
        [lift] en el ascensor
        [bridge] por el puente
        [pier] por el muelle
        [underpass] por el paso subterráneo
        [named-square] cruzando { $name }
        [square] cruzando la plaza
        [paving] cruzando la zona pavimentada
        [open-ground] cruzando el terreno abierto
       *[path] por el camino
    }
route-depart = dirígete { compass-side } { route-via }
route-continue = continúa { route-via }
route-turn =
    { $turn ->
        [bear-left] gira ligeramente a la izquierda
        [bear-right] gira ligeramente a la derecha
        [sharp-left] gira totalmente a la izquierda
        [sharp-right] gira totalmente a la derecha
        [left] gira a la izquierda
       *[right] gira a la derecha
    }
route-turn-at = { route-turn } en { $landmark }
route-turn-near = { route-turn } cerca de { $landmark }
route-turn-and-follow = { $turning } y { route-follow }
route-turn-beside = { $turning } y sigue el camino que va a su lado
route-turn-to-stay = { $turning } para seguir por { $name }
route-turn-in-square = { $turning } para seguir en la plaza
route-lift-then = toma el ascensor y luego { $step }
route-private = { $step } (privado)
route-past = { $step }, pasando por { $landmark }
route-arrive = llegada a { $name }
route-arrive-short = detente aquí, lo más cerca posible de { $name }
route-destination = tu destino
route-arrive-in = { $step }, en { $building }
route-door =
    { $door ->
        [main] la entrada principal
        [private-main] la entrada principal, que es privada,
        [private] la puerta privada
       *[plain] la puerta
    }
route-arrive-door =
    { $side ->
        [left] { $step }; { route-door } está a tu izquierda
        [right] { $step }; { route-door } está a tu derecha
       *[ahead] { $step }; { route-door } está enfrente
    }

route-heading = A pie de { $from } a { $to }
route-heading-step-free = Sin escalones de { $from } a { $to }
route-warning = Aviso: { $warning }
route-no-steps = sin escalones
route-flights =
    { $count ->
        [one] { $count } tramo de escaleras
       *[other] { $count } tramos de escaleras
    }
route-lifts =
    { $count ->
        [one] { $count } ascensor
       *[other] { $count } ascensores
    }
route-hindered = no accesible ({ route-hindrance })
route-hindrance =
    { $hindrance ->
        [door-steps] escalones en la puerta
        [steps] escalones
        [escalator] una escalera mecánica
        [kerb] un bordillo alto
        [stile] un portillo o un torno
        [narrow] un paso estrecho
        [rough] un firme irregular
       *[marked] un camino o una puerta no aptos para sillas de ruedas
    }
route-slope = pendiente máxima del { $percent } %
route-slope-coarse = pendiente máxima de un { $percent } % (altitudes imprecisas)
route-slope-partial = pendiente máxima conocida del { $percent } % (sin altitudes)
route-slope-unknown-coarse = pendiente desconocida (altitudes imprecisas)
route-slope-unknown = pendiente desconocida (sin altitudes)

route-thing =
    { $thing ->
        [named-door] la puerta de { $name }
        [named-building] el edificio { $name }
        [building] un edificio
        [door] la puerta
        [some-path] un camino
        [some-area] una zona
        [motorway] la autopista
        [road] la calle
        [path] el camino
        [stairway] la escalera
        [gate] la verja
        [barrier] la barrera
        [kerb] el bordillo
        [lift] el ascensor
        [railway] la vía del tren
        [pitch] la pista
        [planted-bed] el parterre
        [garden] el jardín
        [wall] un muro
        [hedge] un seto
        [fence] una valla
        [shut-gate] una verja cerrada
        [railing] una barandilla
        [deck] un puente bajo o una rampa
        [underpass] un paso subterráneo
        [post] un árbol o mobiliario urbano
        [structure] una estructura
        [water] el agua
        [slope] una pendiente demasiado empinada
        [edge] el borde del mapa
        [steps] escalones
        [ground] terreno intransitable
       *[area] la zona
    }
route-closed = { $thing } está fuera de servicio
route-closed-from = { $closed } desde el { $date }
route-closed-until = { $closed } hasta el { $date }
route-closed-because = { $closed }: { $reason }
route-closed-now = { $thing } no abre a esta hora; su horario es { $hours }

route-avoids = { $closed }. Esta ruta lo evita.
route-no-door-at-start = El mapa no muestra ninguna puerta de { $name } a la que se llegue sin escalones. La ruta empieza en el punto accesible más cercano, a { $metres } m del edificio.
route-no-door-at-end = El mapa no muestra ninguna puerta de { $name } a la que se llegue sin escalones. La ruta termina en el punto accesible más cercano, a { $metres } m del edificio.
route-ends-short = La ruta termina en el punto accesible más cercano, a { $metres } m de { $name }.
route-too-steep = Ninguna ruta sin escalones se mantiene en una pendiente del { $limit } %. Esta es la más suave, y su tramo más empinado es del { $part }, en { $position }.
route-steep-part = { $percent } %
route-steep-on = { $part } ({ $thing })
route-steep-near = { $part } cerca de { $landmark }
route-is-private = { $thing } es de uso privado. La ruta pasa por ahí solo porque uno de sus extremos queda detrás.
route-has-hours = { $thing } tiene horario: { $hours }.
route-is-limited = { $thing } es difícil de pasar en silla de ruedas.
route-unpaved = La ruta cruza { $metres } m de terreno sin ningún camino en el mapa.
route-door-unknown = El mapa no indica si esta puerta de { $name } tiene escalones.
route-door-guessed = El mapa no tiene ninguna puerta sin escalones de { $name }, así que la ruta termina donde es probable que haya una puerta.
route-coarse-elevation = Las altitudes, con { $metres } m entre muestras, no muestran las rampas, así que las pendientes pueden ser mayores.
route-no-elevation = No hay altitudes, así que solo se conocen las pendientes que da el mapa.

route-refused = No hay ruta: { $reason }
route-demolished = el edificio está demolido en este plan
route-no-door = el edificio no tiene ninguna puerta para visitantes que dé a un lugar despejado
route-door-blocked = la puerta está bloqueada por { $things }
route-no-footing = nadie puede estar ahí, por { $things }
route-shut-in = el inicio está cercado por { $things }
route-cut-off = el destino está aislado por { $things }
route-one-way = todos los caminos son de sentido único en dirección contraria
route-not-step-free = todos los caminos tienen escalones, dejan el pavimento o no admiten sillas de ruedas

route-blocked = El paso está bloqueado aquí
route-arrived = Has llegado a { $name }
route-arrived-near = La ruta no se acerca más a { $name }
