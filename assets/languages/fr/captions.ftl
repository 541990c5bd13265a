caption-tour-name = Les incontournables
caption-stop = Étape { $number }
caption-pair = { $first } : { $second }
caption-sentence = { $text }.
caption-building = bâtiment
caption-open-space = espace ouvert
caption-also = autre nom : { $name }
caption-floors = { $count } niveaux
caption-height = { $metres } m de haut
caption-hectares = d’environ { $area } ha
caption-square-metres = d’environ { $area } m²
caption-indoors = dans ce bâtiment : { $kind }
caption-year = { $year }
caption-decade = les années { $year }
caption-when =
    { $relation ->
        [about] vers { $date }
        [before] avant { $date }
        [after] après { $date }
        [during] dans { $date }
       *[in] en { $date }
    }
caption-between = entre { $first } et { $last }
caption-dated =
    { $event ->
        [built] construction { $when }
        [opened] ouverture { $when }
       *[made] création { $when }
    }
caption-to-design = { caption-dated }, sur les plans de { $maker }
caption-made-by = { caption-dated } par { $maker }
caption-designed = conception : { $maker }
caption-amenity =
    { $kind ->
        [library] une bibliothèque
        [cafe] un café
        [food-court] une aire de restauration
        [restaurant] un restaurant
        [cash-machine] un distributeur de billets
       *[toilets] des toilettes
    }
caption-list = { $first }, { $second }
caption-inside = à l’intérieur : { $places }
caption-also-inside = également à l’intérieur : { $places }
caption-neighbour = { $name } { compass-side }
caption-next-to = à côté se trouve { $first }
caption-next-to-two = à côté se trouvent { $first } et { $second }
caption-street = le long de { $name }
caption-distant = à environ { $metres } m { compass-side } se trouve { $name }
