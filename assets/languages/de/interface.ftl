close = Schließen
copy-link = Link kopieren
walk-there = Hingehen
go-there = Hinspringen
directions = Route
step-free = Stufenlos
slope-limit = Höchste Steigung
slopes-up-to = Steigung bis { $percent } %

mode-walk = Gehen
mode-fly = Fliegen
mode-overview = Übersicht
bar-tour = Tour
bar-map = Karte
bar-time = Zeit
bar-help = Hilfe
bar-menu = Menü

menu-views = Aussichtspunkte
menu-tours = Touren
menu-time = Zeit und Wetter
menu-settings = Einstellungen
menu-controls = Steuerung
view-photo = Foto
view-aerial = aus der Luft

search = Campus durchsuchen
search-show = Zeigen
search-prompt = Geben Sie den Namen eines Ortes ein
search-nothing = Hier heißt nichts so
search-working = Suche läuft…
search-from = Start wählen
search-to = Ziel wählen
search-count = { $count ->
    [one] { $count } Ergebnis
   *[other] { $count } Ergebnisse
}

spot-here = Ihr Standort
spot-near = Bei { $name }
spot-on-map = Ein Punkt auf der Karte
directions-none = Es gibt keine Route: { $reason }.
directions-from = Von
directions-to = Nach
directions-swap = Start und Ziel tauschen
directions-stop = Anhalten
directions-working = Weg wird gesucht…

tour-length = { $stops ->
    [one] { $stops } Station
   *[other] { $stops } Stationen
}
tour-position = { $stop } von { $stops }
tour-heading-for = Als Nächstes: { $title }
tour-left = Tour bei Station { $stop } von { $stops } verlassen: { $title }
tour-resume = Fortsetzen
tour-restart = Neu beginnen
tour-play = Abspielen
tour-pause = Pause
tour-leave = Verlassen
photo-open = Im Foto umsehen
photo-close = Foto schließen
photo-zoom-in = Vergrößern
photo-zoom-out = Verkleinern
photo-failed = Das Foto konnte nicht angezeigt werden

title-tour = Tour, Station { $stop } von { $stops }
title-tour-paused = Tour, Station { $stop } von { $stops }, pausiert
title-led = Unterwegs

welcome-walk = { $keys } zum Gehen · Ziehen zum Umsehen · Gebäude oder Boden anklicken
welcome-fly = { $keys } zum Fliegen · { $rise } und { $sink } zum Steigen und Sinken · Ziehen zum Umsehen
welcome-overview = Ziehen zum Verschieben · Rechte Taste zum Drehen · Mausrad zum Zoomen
welcome-walk-touch = Mit dem Stick gehen. Ziehen zum Umsehen, Tippen zum Wählen.
welcome-fly-touch = Ziehen, um nach oben oder unten zu sehen, und mit dem Stick dorthin fliegen
welcome-overview-touch = Ziehen zum Verschieben · Mit zwei Fingern zoomen und drehen
welcome-tour = Tour starten

clock-time = Uhrzeit
clock-date = Datum
clock-day = { $day }. { $month ->
    [1] Januar
    [2] Februar
    [3] März
    [4] April
    [5] Mai
    [6] Juni
    [7] Juli
    [8] August
    [9] September
    [10] Oktober
    [11] November
   *[12] Dezember
}
weather = Wetter
weather-clear = Klar
weather-cloudy = Wolkig
weather-overcast = Bedeckt
weather-foggy = Neblig
weather-rain = Regen
weather-snow = Schnee
season = Jahreszeit
season-spring = Frühling
season-summer = Sommer
season-autumn = Herbst
season-winter = Winter

setting-language = Sprache
setting-text-size = Textgröße
setting-field-of-view = Sichtfeld
setting-sensitivity = Empfindlichkeit
setting-speed = Tempo
setting-eye-height = Augenhöhe
setting-times = { $value }×
setting-degrees = { $value }°
setting-metres = { $value } m
setting-percent = { $value } %
setting-invert = Blick nach oben und unten umkehren
setting-reduced-motion = Weniger Bewegung: Orte direkt wechseln
setting-labels = Namen über Gebäuden
setting-minimap = Minikarte
setting-step-free = Stufenlose Routen, für Rollstühle
setting-keys = Tasten ändern
setting-restore = Zurücksetzen
flying-speed = Flugtempo { $percent } %

link-no-view = es gibt keinen Aussichtspunkt „{ $name }“
link-no-tour = es gibt keine Tour „{ $name }“
link-far = er führt weit aus der Karte hinaus
link-unclear = Auf dieser Karte heißt nichts „{ $name }“. Meinten Sie:

page-picture = { $name } in 3D. Mit den Pfeiltasten gehen Sie, { $help } zeigt die Tasten, und Tab führt zur Suche und den Schaltflächen.
page-fold = Weniger zeigen
page-unfold = Mehr zeigen
page-bar = Ansichten und Werkzeuge
page-results = Ergebnisse
page-steps = Wegbeschreibung
page-timeline = Position in der Tour
page-copied = Link kopiert
page-copy = Diesen Link kopieren
page-done = Fertig
page-no-full-screen = Vollbild ist hier nicht möglich
cover-description = Erkunden Sie { $name }, finden Sie Ihren Weg und machen Sie die Tour.
cover-loading = Campus wird geladen…
cover-building = Campus wird aufgebaut…
cover-tour = Die Tour als einfache Seite ansehen
cover-reload = Neu laden
cover-lost = Der Browser hat das 3D-Bild beendet, vielleicht um Speicher zu sparen. Laden Sie neu, um an derselben Stelle weiterzumachen.
cover-crashed = Etwas ist schiefgegangen. Laden Sie die Seite neu.
cover-failed = Der Campus konnte nicht geladen werden. Laden Sie die Seite neu.
cover-needs-server = Ein Browser führt dies nur von einem Webserver aus.
