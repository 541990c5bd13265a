caption-tour-name = أبرز المعالم
caption-stop = المحطة { $number }
caption-pair = { $first }: { $second }
caption-sentence = { $text }.
caption-building = مبنى
caption-open-space = مساحة مفتوحة
caption-also = الاسم الآخر: { $name }
caption-floors =
    { $count ->
        [two] طابقان
        [few] { $count } طوابق
       *[other] { $count } طابقًا
    }
caption-height = بارتفاع { $metres } م
caption-hectares = بمساحة نحو { $area } هكتار
caption-square-metres = بمساحة نحو { $area } م²
caption-indoors = داخل هذا المبنى: { $kind }
caption-year = عام { $year }
caption-decade = العقد الذي بدأ عام { $year }
caption-when =
    { $relation ->
        [about] نحو { $date }
        [before] قبل { $date }
        [after] بعد { $date }
        [during] في { $date }
       *[in] في { $date }
    }
caption-between = بين عامي { $first } و{ $last }
caption-dated =
    { $event ->
        [built] شُيّد { $when }
        [opened] افتُتح { $when }
       *[made] أُنشئ { $when }
    }
caption-to-design = { caption-dated } بتصميم { $maker }
caption-made-by = { caption-dated } على يد { $maker }
caption-designed = من تصميم { $maker }
caption-amenity =
    { $kind ->
        [library] مكتبة
        [cafe] مقهى
        [food-court] ردهة طعام
        [restaurant] مطعم
        [cash-machine] صراف آلي
       *[toilets] دورات مياه
    }
caption-list = { $first }؛ { $second }
caption-inside = في الداخل: { $places }
caption-also-inside = في الداخل أيضًا: { $places }
caption-neighbour = { $name } { compass-side }
caption-next-to = بجواره { $first }
caption-next-to-two = بجواره { $first }، و{ $second }
caption-street = بجانب { $name }
caption-distant = على بعد نحو { $metres } م { compass-side } يقع { $name }
