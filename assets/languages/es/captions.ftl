caption-tour-name = Lo más destacado
caption-stop = Parada { $number }
caption-pair = { $first }: { $second }
caption-sentence = { $text }.
caption-building = edificio
caption-open-space = espacio abierto
caption-also = también se conoce como { $name }
caption-floors = { $count } plantas
caption-height = { $metres } m de altura
caption-hectares = de unas { $area } ha
caption-square-metres = de unos { $area } m²
caption-indoors = dentro de este edificio: { $kind }
caption-year = { $year }
caption-decade = la década de { $year }
caption-when =
    { $relation ->
        [about] hacia { $date }
        [before] antes de { $date }
        [after] después de { $date }
        [during] en { $date }
       *[in] en { $date }
    }
caption-between = entre { $first } y { $last }
caption-dated =
    { $event ->
        [built] se construyó { $when }
        [opened] se inauguró { $when }
       *[made] se creó { $when }
    }
caption-to-design = { caption-dated }, con diseño de { $maker }
caption-made-by = { caption-dated }, obra de { $maker }
caption-designed = diseño de { $maker }
caption-amenity =
    { $kind ->
        [library] una biblioteca
        [cafe] una cafetería
        [food-court] un comedor
        [restaurant] un restaurante
        [cash-machine] un cajero
       *[toilets] aseos
    }
caption-list = { $first }; { $second }
caption-inside = en su interior: { $places }
caption-also-inside = también en su interior: { $places }
caption-neighbour = { $name }, { compass-side }
caption-next-to = a su lado está { $first }
caption-next-to-two = a su lado están { $first }, y { $second }
caption-street = junto a { $name }
caption-distant = a unos { $metres } m { compass-side } está { $name }
