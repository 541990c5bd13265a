brand-made-with = Réalisé avec Campus Roam.

video-next = Ensuite : { $title }
video-heading = { $number } sur { $count } · { $title }
