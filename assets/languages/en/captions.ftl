## Tours and captions that are made from the map. The first letter of each sentence is made a capital.
caption-tour-name = Highlights
caption-stop = Stop { $number }
caption-pair = { $first }: { $second }
caption-sentence = { $text }.
caption-building = building
caption-open-space = open space
caption-also = also known as { $name }
caption-floors = { $count } floors
caption-height = { $metres } m tall
caption-hectares = covering about { $area } ha
caption-square-metres = covering about { $area } m²
caption-indoors = the { $kind } is inside this building
caption-year = { $year }
caption-decade = the { $year }s
caption-when =
    { $relation ->
        [about] about { $date }
        [before] before { $date }
        [after] after { $date }
        [during] in { $date }
       *[in] in { $date }
    }
caption-between = between { $first } and { $last }
caption-dated =
    { $event ->
        [built] built { $when }
        [opened] opened { $when }
       *[made] made { $when }
    }
caption-to-design = { caption-dated }, to a design by { $maker }
caption-made-by = { caption-dated } by { $maker }
caption-designed = designed by { $maker }
caption-amenity =
    { $kind ->
        [library] a library
        [cafe] a cafe
        [food-court] a food court
        [restaurant] a restaurant
        [cash-machine] a cash machine
       *[toilets] toilets
    }
caption-list = { $first }; { $second }
caption-inside = inside: { $places }
caption-also-inside = also inside: { $places }
caption-neighbour = { $name } { compass-side }
caption-next-to = next to it is { $first }
caption-next-to-two = next to it is { $first }, and { $second }
caption-street = beside { $name }
caption-distant = about { $metres } m { compass-side } is { $name }
