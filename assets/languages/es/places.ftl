card-unnamed-building = Edificio sin nombre
card-in = En { $building }
card-on-level = En { $building }, nivel { $level }
card-photo-of = Foto de { $name }
card-inside = En el interior
card-accessible-toilets = Tiene aseos accesibles
wheelchair-yes = Accesible en silla de ruedas
wheelchair-limited = Parcialmente accesible en silla de ruedas
wheelchair-no = No accesible en silla de ruedas
card-height = { $metres } m de altura
card-size = { $metres } m de altura · { $floors }
card-size-from-floors = Unos { $metres } m de altura · { $floors }
card-size-guessed = Unos { $metres } m de altura · { $floors } (estimado)
card-move = Mover
card-done = Listo
card-edit = Editar
card-rotate-left = Girar a la izquierda
card-rotate-right = Girar a la derecha
card-drag = Arrástralo para moverlo
card-drag-or-keys = Arrástralo para moverlo, o usa { $keys }
card-moved = Movido { $metres } m, { $degrees }°
card-only-you = Solo tú lo ves, hasta que salgas de la página.
card-floors =
    { $floors ->
        [one] { $floors } planta
       *[other] { $floors } plantas
    }

categories = Categorías
category-food = Comida
category-study = Estudio
category-housing = Alojamiento
category-parking = Aparcamiento
category-toilets = Aseos
category-transport = Transporte
category-sport = Deporte
category-more = Mostrar más
category-count =
    { $count ->
        [one] { $count } lugar
       *[other] { $count } lugares, por cercanía
    }

places = Lugares
places-all = Lista de lugares
places-buildings = Edificios
places-others = Otros lugares
places-also = Ya mencionados
places-find = Buscar un lugar
places-found = Lugares encontrados: { $count }
page-site = Este sitio
page-campus-in-3d = El campus en 3D
page-see-in-3d = Ver en 3D
places-lead =
    { $count ->
        [one] { $count } lugar del campus y dónde encontrarlo.
       *[other] { $count } lugares del campus y dónde encontrarlos.
    }

page-tour = Visita
page-stops-on-foot = { $stops }, { $distance } a pie
page-tour-lead = { $length }. Arrastra cualquier vista para mirar alrededor.
page-route = Recorrido
page-route-map = Mapa del recorrido, con el norte arriba
page-viewpoint = Mirador: { $name }
page-panorama = Vista de 360 grados: { $name }
page-nearby = Cerca: { $places }.
page-next = Siguiente: { $name }
page-on-foot = { $distance } a pie
page-by-air = { $distance } por el aire
page-panorama-keys = Las flechas sirven para mirar alrededor, más y menos cambian el zoom e Inicio vuelve a la primera vista.
page-panorama-role = panorámica
page-turn-left = Girar a la izquierda
page-turn-right = Girar a la derecha
page-full-screen = Pantalla completa
page-photo-360 = Foto de 360°
page-photo-turned = Foto de 360°, girada { $degrees }°
page-facing = Orientación: { compass-name }
page-stops =
    { $count ->
        [1] Una parada
       *[other] { $count } paradas
    }
