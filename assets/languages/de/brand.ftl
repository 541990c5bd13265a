brand-made-with = Erstellt mit Campus Roam.
brand-language = Sprache

video-next = Weiter: { $title }
video-heading = { $number } von { $count } · { $title }
