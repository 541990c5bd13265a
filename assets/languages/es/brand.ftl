brand-made-with = Hecho con Campus Roam.
brand-language = Idioma

video-next = Siguiente: { $title }
video-heading = { $number } de { $count } · { $title }
