card-unnamed-building = Gebäude ohne Namen
card-in = In { $building }
card-on-level = In { $building }, Ebene { $level }
card-photo-of = Foto von { $name }
card-inside = Im Gebäude
card-accessible-toilets = Barrierefreie Toiletten vorhanden
wheelchair-yes = Rollstuhlgerecht
wheelchair-limited = Teilweise rollstuhlgerecht
wheelchair-no = Nicht rollstuhlgerecht
card-height = { $metres } m hoch
card-size = { $metres } m hoch · { $floors }
card-size-from-floors = Etwa { $metres } m hoch · { $floors }
card-size-guessed = Etwa { $metres } m hoch · { $floors } (geschätzt)
card-move = Verschieben
card-done = Fertig
card-edit = Bearbeiten
card-rotate-left = Gegen den Uhrzeigersinn drehen
card-rotate-right = Im Uhrzeigersinn drehen
card-drag = Zum Verschieben ziehen
card-drag-or-keys = Zum Verschieben ziehen oder { $keys } drücken
card-moved = Um { $metres } m verschoben, { $degrees }°
card-only-you = Nur Sie sehen das, bis Sie die Seite verlassen.
card-floors =
    { $floors ->
        [one] { $floors } Geschoss
       *[other] { $floors } Geschosse
    }

categories = Kategorien
category-food = Essen
category-study = Lernen
category-housing = Wohnen
category-parking = Parken
category-toilets = Toiletten
category-transport = Verkehr
category-sport = Sport
category-more = Mehr anzeigen
category-count =
    { $count ->
        [one] { $count } Ort
       *[other] { $count } Orte, nach Entfernung
    }

places = Orte
places-all = Liste der Orte
places-buildings = Gebäude
places-others = Weitere Orte
places-also = Weiter oben
places-find = Ort suchen
places-found = Gefundene Orte: { $count }
page-site = Diese Website
page-campus-in-3d = Der Campus in 3D
page-see-in-3d = In 3D ansehen
places-lead =
    { $count ->
        [one] { $count } Ort auf dem Campus, und wo er zu finden ist.
       *[other] { $count } Orte auf dem Campus, und wo sie zu finden sind.
    }

page-tour = Rundgang
page-stops-on-foot = { $stops }, { $distance } zu Fuß
page-tour-lead = { $length }. Ziehen Sie eine Ansicht, um sich umzusehen.
page-route = Strecke
page-route-map = Karte der Strecke, Norden ist oben
page-viewpoint = Aussichtspunkt: { $name }
page-panorama = 360-Grad-Ansicht: { $name }
page-nearby = In der Nähe: { $places }.
page-next = Weiter: { $name }
page-on-foot = { $distance } zu Fuß
page-by-air = { $distance } durch die Luft
page-panorama-keys = Mit den Pfeiltasten sehen Sie sich um, Plus und Minus zoomen, und Pos1 führt zur ersten Ansicht zurück.
page-panorama-role = Panorama
page-turn-left = Nach links drehen
page-turn-right = Nach rechts drehen
page-full-screen = Vollbild
page-photo-360 = 360°-Foto
page-photo-turned = 360°-Foto, um { $degrees }° gedreht
page-facing = Blickrichtung { compass-name }
page-stops =
    { $count ->
        [1] Eine Station
       *[other] { $count } Stationen
    }
