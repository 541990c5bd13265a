brand-made-with = Réalisé avec Campus Roam.
brand-language = Langue

video-next = Ensuite : { $title }
video-heading = { $number } sur { $count } · { $title }
