caption-tour-name = Höhepunkte
caption-stop = Station { $number }
caption-pair = { $first }: { $second }
caption-sentence = { $text }.
caption-building = Gebäude
caption-open-space = Freifläche
caption-also = auch bekannt als { $name }
caption-floors = { $count } Geschosse
caption-height = { $metres } m hoch
caption-hectares = etwa { $area } ha groß
caption-square-metres = etwa { $area } m² groß
caption-indoors = in diesem Gebäude: { $kind }
caption-year = { $year }
caption-decade = den { $year }ern
caption-when =
    { $relation ->
        [about] um { $date }
        [before] vor { $date }
        [after] nach { $date }
        [during] in { $date }
       *[in] { $date }
    }
caption-between = zwischen { $first } und { $last }
caption-dated =
    { $event ->
        [built] erbaut { $when }
        [opened] eröffnet { $when }
       *[made] geschaffen { $when }
    }
caption-to-design = { caption-dated }, nach einem Entwurf von { $maker }
caption-made-by = { caption-dated } von { $maker }
caption-designed = entworfen von { $maker }
caption-amenity =
    { $kind ->
        [library] eine Bibliothek
        [cafe] ein Café
        [food-court] eine Mensa
        [restaurant] ein Restaurant
        [cash-machine] ein Geldautomat
       *[toilets] Toiletten
    }
caption-list = { $first }; { $second }
caption-inside = im Gebäude: { $places }
caption-also-inside = außerdem im Gebäude: { $places }
caption-neighbour = { compass-side } { $name }
caption-next-to = nebenan liegt { $first }
caption-next-to-two = nebenan liegen { $first } und { $second }
caption-street = an { $name } gelegen
caption-distant = etwa { $metres } m { compass-side } liegt { $name }
