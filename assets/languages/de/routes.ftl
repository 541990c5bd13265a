compass-name =
    { $point ->
        [north] Norden
        [north-east] Nordosten
        [east] Osten
        [south-east] Südosten
        [south] Süden
        [south-west] Südwesten
        [west] Westen
       *[north-west] Nordwesten
    }
compass-side =
    { $point ->
        [north] nördlich
        [north-east] nordöstlich
        [east] östlich
        [south-east] südöstlich
        [south] südlich
        [south-west] südwestlich
        [west] westlich
       *[north-west] nordwestlich
    }

whereabouts-in = in { $building }
whereabouts-level = Ebene { $level }
whereabouts-side = im { compass-name }
whereabouts-beside = { compass-side } von { $building }
whereabouts-from = { $metres } m { compass-side } von { $building }
whereabouts-at = bei { $position }

route-follow =
    { $way ->
        [named] weiter auf { $name }
        [pavement] dem Weg neben { $name } folgen
        [road] der Straße folgen
        [steps-up] die Treppe hinaufgehen
        [steps-down] die Treppe hinuntergehen
        [steps] die Treppe nehmen
        [ramp-up] die Rampe hinaufgehen
        [ramp-down] die Rampe hinuntergehen
        [escalator] die Rolltreppe nehmen
        [steps-ramp] die Rampe neben der Treppe nehmen
        [lift] den Aufzug nehmen
        [bridge] die Brücke überqueren
        [pier] dem Steg folgen
        [underpass] durch die Unterführung gehen
        [named-square] { $name } überqueren
        [square] den Platz überqueren
        [paving] die befestigte Fläche überqueren
        [open-ground] das freie Gelände überqueren
       *[path] dem Weg folgen
    }
route-via =
    { $way ->
        [named] auf { $name }
        [pavement] auf dem Weg neben { $name }
        [road] auf der Straße
        [steps-up] die Treppe hinauf
        [steps-down] die Treppe hinunter
        [steps] über die Treppe
        [ramp-up] die Rampe hinauf
        [ramp-down] die Rampe hinunter
        [escalator] mit der Rolltreppe
        [steps-ramp] über die Rampe neben der Treppe
        [lift] mit dem Aufzug
        [bridge] über die Brücke
        [pier] den Steg entlang
        [underpass] durch die Unterführung
        [named-square] über { $name }
        [square] über den Platz
        [paving] über die befestigte Fläche
        [open-ground] über freies Gelände
       *[path] auf dem Weg
    }
route-depart = { route-via } Richtung { compass-name } gehen
route-continue = weiter { route-via }
route-turn =
    { $turn ->
        [bear-left] leicht links abbiegen
        [bear-right] leicht rechts abbiegen
        [sharp-left] scharf links abbiegen
        [sharp-right] scharf rechts abbiegen
        [left] links abbiegen
       *[right] rechts abbiegen
    }
route-turn-at = bei { $landmark } { route-turn }
route-turn-near = nahe { $landmark } { route-turn }
route-turn-and-follow = { $turning } und { route-follow }
route-turn-beside = { $turning } und dem Weg daneben folgen
route-turn-to-stay = { $turning }, um auf { $name } zu bleiben
route-turn-in-square = { $turning }, um auf dem Platz zu bleiben
route-lift-then = den Aufzug nehmen, dann { $step }
route-private = { $step } (privat)
route-past = { $step }, vorbei an { $landmark }
route-arrive = Ankunft: { $name }
route-arrive-short = hier anhalten, näher geht es nicht: { $name }
route-destination = Ihr Ziel
route-arrive-in = { $step }, in { $building }
route-door =
    { $door ->
        [main] der Haupteingang
        [private-main] der private Haupteingang
        [private] die private Tür
       *[plain] die Tür
    }
route-arrive-door =
    { $side ->
        [left] { $step }; { route-door } ist links
        [right] { $step }; { route-door } ist rechts
       *[ahead] { $step }; { route-door } ist geradeaus
    }

route-heading = Zu Fuß von { $from } nach { $to }
route-heading-step-free = Stufenlos von { $from } nach { $to }
route-warning = Hinweis: { $warning }
route-no-steps = keine Stufen
route-flights =
    { $count ->
        [one] { $count } Treppe
       *[other] { $count } Treppen
    }
route-lifts =
    { $count ->
        [one] { $count } Aufzug
       *[other] { $count } Aufzüge
    }
route-hindered = nicht stufenlos ({ route-hindrance })
route-hindrance =
    { $hindrance ->
        [door-steps] Stufen an der Tür
        [steps] Stufen
        [escalator] eine Rolltreppe
        [kerb] ein hoher Bordstein
        [stile] ein Zauntritt oder Drehkreuz
        [narrow] ein enger Durchgang
        [rough] ein unebener Belag
       *[marked] ein Weg oder eine Tür, nicht für Rollstühle
    }
route-slope = größte Steigung { $percent } %
route-slope-coarse = größte Steigung etwa { $percent } % (grobe Höhendaten)
route-slope-partial = größte bekannte Steigung { $percent } % (keine Höhendaten)
route-slope-unknown-coarse = Steigung unbekannt (grobe Höhendaten)
route-slope-unknown = Steigung unbekannt (keine Höhendaten)

route-thing =
    { $thing ->
        [named-door] die Tür von { $name }
        [named-building] das Gebäude { $name }
        [building] ein Gebäude
        [door] die Tür
        [some-path] ein Weg
        [some-area] ein Bereich
        [motorway] die Autobahn
        [road] die Straße
        [path] der Weg
        [stairway] die Treppe
        [gate] das Tor
        [barrier] die Sperre
        [kerb] der Bordstein
        [lift] der Aufzug
        [railway] die Bahnstrecke
        [pitch] das Spielfeld
        [planted-bed] das Beet
        [garden] der Garten
        [wall] eine Mauer
        [hedge] eine Hecke
        [fence] ein Zaun
        [shut-gate] ein geschlossenes Tor
        [railing] ein Geländer
        [deck] eine niedrige Brücke oder Rampe
        [underpass] eine Unterführung
        [post] ein Baum oder Stadtmobiliar
        [structure] ein Bauwerk
        [water] Wasser
        [slope] ein zu steiler Hang
        [edge] der Kartenrand
        [steps] Stufen
        [ground] unwegsames Gelände
       *[area] das Gelände
    }
route-closed = { $thing } ist gesperrt
route-closed-from = { $closed } ab { $date }
route-closed-until = { $closed } bis { $date }
route-closed-because = { $closed }: { $reason }
route-closed-now = { $thing } ist um diese Zeit geschlossen; Öffnungszeiten: { $hours }

route-avoids = { $closed }. Diese Route führt daran vorbei.
route-no-door-at-start = Die Karte zeigt keine stufenlos erreichbare Tür von { $name }. Die Route beginnt am nächsten erreichbaren Punkt, { $metres } m vom Gebäude entfernt.
route-no-door-at-end = Die Karte zeigt keine stufenlos erreichbare Tür von { $name }. Die Route endet am nächsten erreichbaren Punkt, { $metres } m vom Gebäude entfernt.
route-ends-short = Die Route endet am nächsten erreichbaren Punkt, { $metres } m von { $name } entfernt.
route-too-steep = Keine stufenlose Route bleibt unter { $limit } % Steigung. Diese ist die flachste; ihre steilste Stelle hat { $part }, bei { $position }.
route-steep-part = { $percent } %
route-steep-on = { $part } ({ $thing })
route-steep-near = { $part } nahe { $landmark }
route-is-private = { $thing } ist privat. Die Route führt nur deshalb dort entlang, weil Start oder Ziel dahinter liegt.
route-has-hours = { $thing } hat Öffnungszeiten: { $hours }.
route-is-limited = { $thing } ist im Rollstuhl schwer zu passieren.
route-unpaved = Die Route führt { $metres } m über Gelände ohne eingezeichneten Weg.
route-door-unknown = Die Karte sagt nicht, ob diese Tür von { $name } stufenlos ist.
route-door-guessed = Für { $name } ist keine stufenlose Tür eingezeichnet, daher endet die Route dort, wo eine Tür zu vermuten ist.
route-coarse-elevation = Die Höhendaten sind mit { $metres } m Punktabstand zu grob für Rampen, daher kann es steiler sein.
route-no-elevation = Es gibt keine Höhendaten, daher sind nur die in der Karte angegebenen Steigungen bekannt.

route-refused = Keine Route: { $reason }
route-demolished = das Gebäude ist in diesem Plan abgerissen
route-no-door = das Gebäude hat keine Besuchertür, die ins Freie führt
route-door-blocked = vor der Tür ist ein Hindernis ({ $things })
route-no-footing = dort kann niemand stehen ({ $things })
route-shut-in = der Start ist eingeschlossen ({ $things })
route-cut-off = das Ziel ist abgeschnitten ({ $things })
route-one-way = alle Wege dorthin sind nur in Gegenrichtung erlaubt
route-not-step-free = alle Wege dorthin haben Stufen, sind unbefestigt oder für Rollstühle gesperrt

route-blocked = Der Weg ist hier versperrt
route-arrived = Ziel erreicht: { $name }
route-arrived-near = Näher an { $name } führt die Route nicht
