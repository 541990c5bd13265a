brand-made-with = Erstellt mit Campus Roam.

video-next = Weiter: { $title }
video-heading = { $number } von { $count } · { $title }
