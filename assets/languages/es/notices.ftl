notice-speed = Velocidad: { $percent } %
notice-mode-barred = Aquí no se permite esa forma de moverse
notice-no-tour = No hay visita: este mapa no nombra ningún lugar
notice-broken-tour = No hay visita: { $reason }
notice-tour-over = Esa era la última parada. Sigue paseando a tu aire
notice-choose-move = Para cambiar este edificio, elige primero Mover en su ficha o pulsa { $key }
notice-bad-link = No se pudo seguir este enlace
