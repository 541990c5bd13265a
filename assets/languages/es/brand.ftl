brand-made-with = Hecho con Campus Roam.

video-next = Siguiente: { $title }
video-heading = { $number } de { $count } · { $title }
