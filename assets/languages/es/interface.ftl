close = Cerrar
copy-link = Copiar enlace
walk-there = Ir a pie
go-there = Ir ya
directions = Cómo llegar
step-free = Sin escalones
slope-limit = Pendiente máxima
slopes-up-to = Pendientes de hasta { $percent } %

mode-walk = Andar
mode-fly = Volar
mode-overview = Aérea
bar-tour = Visita
bar-map = Mapa
bar-time = Hora
bar-help = Ayuda
bar-menu = Menú

menu-views = Miradores
menu-tours = Visitas guiadas
menu-time = Hora y tiempo
menu-settings = Ajustes
menu-controls = Controles
view-photo = foto
view-aerial = desde el aire

search = Buscar en el campus
search-show = Mostrar
search-prompt = Escribe el nombre de un lugar
search-nothing = No hay nada con ese nombre
search-working = Buscando…
search-from = Salir de
search-to = Ir a
search-count = { $count ->
    [one] { $count } resultado
   *[other] { $count } resultados
}

spot-here = Tu ubicación
spot-near = Cerca de { $name }
spot-on-map = Un punto del mapa
directions-none = No hay ruta: { $reason }.
directions-from = Desde
directions-to = Hasta
directions-swap = Intercambiar origen y destino
directions-stop = Parar
directions-working = Buscando el camino…

tour-length = { $stops ->
    [one] { $stops } parada
   *[other] { $stops } paradas
}
tour-position = { $stop } de { $stops }
tour-heading-for = Siguiente: { $title }
tour-left = Dejaste la visita en la parada { $stop } de { $stops }: { $title }
tour-resume = Continuar
tour-restart = Empezar de nuevo
tour-play = Reproducir
tour-pause = Pausar
tour-leave = Salir
photo-open = Explorar la foto
photo-close = Cerrar la foto
photo-zoom-in = Acercar
photo-zoom-out = Alejar
photo-failed = No se pudo mostrar la foto

title-tour = Visita, parada { $stop } de { $stops }
title-tour-paused = Visita, parada { $stop } de { $stops }, en pausa
title-led = En camino

welcome-walk = { $keys } para andar · Arrastra para mirar · Haz clic en un edificio o en el suelo
welcome-fly = { $keys } para volar · { $rise } y { $sink } para subir y bajar · Arrastra para mirar
welcome-overview = Arrastra para desplazar · Botón derecho para girar · Rueda para acercar
welcome-walk-touch = Empuja la palanca para andar. Arrastra para mirar y toca para elegir.
welcome-fly-touch = Arrastra para mirar arriba o abajo y empuja la palanca para volar hacia allí
welcome-overview-touch = Arrastra para desplazar · Pellizca para acercar · Gira dos dedos para rotar
welcome-tour = Hacer la visita

clock-time = Hora
clock-date = Fecha
clock-day = { $day } de { $month ->
    [1] enero
    [2] febrero
    [3] marzo
    [4] abril
    [5] mayo
    [6] junio
    [7] julio
    [8] agosto
    [9] septiembre
    [10] octubre
    [11] noviembre
   *[12] diciembre
}
weather = Tiempo
weather-clear = Despejado
weather-cloudy = Nuboso
weather-overcast = Cubierto
weather-foggy = Niebla
weather-rain = Lluvia
weather-snow = Nieve
season = Estación
season-spring = Primavera
season-summer = Verano
season-autumn = Otoño
season-winter = Invierno

setting-language = Idioma
setting-text-size = Tamaño del texto
setting-field-of-view = Campo de visión
setting-sensitivity = Sensibilidad
setting-speed = Velocidad
setting-eye-height = Altura de los ojos
setting-times = { $value }×
setting-degrees = { $value }°
setting-metres = { $value } m
setting-percent = { $value } %
setting-invert = Invertir la vista vertical
setting-reduced-motion = Menos movimiento: saltar entre lugares
setting-labels = Nombres sobre los edificios
setting-minimap = Minimapa
setting-step-free = Rutas sin escalones, para silla de ruedas
setting-keys = Cambiar teclas
setting-restore = Restablecer
flying-speed = Velocidad de vuelo: { $percent } %

link-no-view = no hay ningún mirador llamado «{ $name }»
link-no-tour = no hay ninguna visita llamada «{ $name }»
link-far = lleva muy lejos del mapa
link-unclear = No hay nada llamado «{ $name }» en este mapa. ¿Buscabas esto?

page-picture = { $name } en 3D. Las flechas sirven para andar, { $help } muestra las teclas y el tabulador lleva a la búsqueda y los botones.
page-fold = Mostrar menos
page-unfold = Mostrar más
page-bar = Vistas y herramientas
page-results = Resultados
page-steps = Indicaciones
page-timeline = Posición en la visita
page-copied = Enlace copiado
page-copy = Copia este enlace
page-done = Hecho
page-no-full-screen = Aquí no se puede usar la pantalla completa
cover-description = Recorre { $name }, encuentra tu camino y haz la visita guiada.
cover-loading = Cargando el campus…
cover-building = Construyendo el campus…
cover-tour = Ver la visita como página sencilla
cover-reload = Recargar
cover-lost = El navegador ha retirado la imagen 3D, quizá para ahorrar memoria. Recarga para seguir donde estabas.
cover-crashed = Algo ha fallado. Recarga la página para continuar.
cover-failed = No se pudo cargar el campus. Recarga la página para reintentarlo.
cover-needs-server = El navegador solo ejecuta esto desde un servidor web.
