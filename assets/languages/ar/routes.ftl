compass-name =
    { $point ->
        [north] الشمال
        [north-east] الشمال الشرقي
        [east] الشرق
        [south-east] الجنوب الشرقي
        [south] الجنوب
        [south-west] الجنوب الغربي
        [west] الغرب
       *[north-west] الشمال الغربي
    }
compass-side =
    { $point ->
        [north] إلى الشمال
        [north-east] إلى الشمال الشرقي
        [east] إلى الشرق
        [south-east] إلى الجنوب الشرقي
        [south] إلى الجنوب
        [south-west] إلى الجنوب الغربي
        [west] إلى الغرب
       *[north-west] إلى الشمال الغربي
    }

whereabouts-in = في { $building }
whereabouts-level = الطابق { $level }
whereabouts-side = جهة { compass-name }
whereabouts-beside = { compass-side } من { $building }
whereabouts-from = { $metres } م { compass-side } من { $building }
whereabouts-at = عند { $position }

route-follow =
    { $way ->
        [named] اسلك { $name }
        [pavement] اسلك الممر المحاذي لـ{ $name }
        [road] اسلك الطريق
        [steps-up] اصعد الدرج
        [steps-down] انزل الدرج
        [steps] اسلك الدرج
        [ramp-up] اصعد المنحدر
        [ramp-down] انزل المنحدر
        [escalator] استخدم السلم المتحرك
        [steps-ramp] اسلك المنحدر المجاور للدرج
        [lift] استخدم المصعد
        [bridge] اعبر الجسر
        [pier] سر على الرصيف البحري
        [underpass] اعبر النفق
        [named-square] اعبر { $name }
        [square] اعبر الساحة
        [paving] اعبر المنطقة المرصوفة
        [open-ground] اعبر الأرض المفتوحة
       *[path] اسلك الممر
    }
route-via =
    { $way ->
        [named] في { $name }
        [pavement] في الممر المحاذي لـ{ $name }
        [road] في الطريق
        [steps-up] صاعدًا الدرج
        [steps-down] نازلًا الدرج
        [steps] عبر الدرج
        [ramp-up] صاعدًا المنحدر
        [ramp-down] نازلًا المنحدر
        [escalator] بالسلم المتحرك
        [steps-ramp] عبر المنحدر المجاور للدرج
        [lift] بالمصعد
        [bridge] عبر الجسر
        [pier] على الرصيف البحري
        [underpass] عبر النفق
        [named-square] عبر { $name }
        [square] عبر الساحة
        [paving] عبر المنطقة المرصوفة
        [open-ground] عبر الأرض المفتوحة
       *[path] في الممر
    }
route-depart = اتجه نحو { compass-name } { route-via }
route-continue = تابع السير { route-via }
route-turn =
    { $turn ->
        [bear-left] انعطف قليلًا إلى اليسار
        [bear-right] انعطف قليلًا إلى اليمين
        [sharp-left] انعطف بحدة إلى اليسار
        [sharp-right] انعطف بحدة إلى اليمين
        [left] انعطف يسارًا
       *[right] انعطف يمينًا
    }
route-turn-at = { route-turn } عند { $landmark }
route-turn-near = { route-turn } قرب { $landmark }
route-turn-and-follow = { $turning } ثم { route-follow }
route-turn-beside = { $turning } ثم اسلك الممر المحاذي له
route-turn-to-stay = { $turning } للبقاء في { $name }
route-turn-in-square = { $turning } للبقاء في الساحة
route-lift-then = استخدم المصعد، ثم { $step }
route-private = { $step } (خاص)
route-past = { $step }، مرورًا بـ{ $landmark }
route-arrive = تصل إلى { $name }
route-arrive-short = توقف هنا، فهذه أقرب نقطة إلى { $name }
route-destination = وجهتك
route-arrive-in = { $step }، في { $building }
route-door =
    { $door ->
        [main] المدخل الرئيسي
        [private-main] المدخل الرئيسي الخاص
        [private] الباب الخاص
       *[plain] الباب
    }
route-arrive-door =
    { $side ->
        [left] { $step }؛ { route-door } على يسارك
        [right] { $step }؛ { route-door } على يمينك
       *[ahead] { $step }؛ { route-door } أمامك
    }

route-heading = سيرًا من { $from } إلى { $to }
route-heading-step-free = بلا درج من { $from } إلى { $to }
route-warning = تنبيه: { $warning }
route-no-steps = بلا درج
route-flights =
    { $count ->
        [one] درج واحد
        [two] درجان
        [few] { $count } سلالم
       *[other] { $count } سلمًا
    }
route-lifts =
    { $count ->
        [one] مصعد واحد
        [two] مصعدان
        [few] { $count } مصاعد
       *[other] { $count } مصعدًا
    }
route-hindered = غير ميسّر ({ route-hindrance })
route-hindrance =
    { $hindrance ->
        [door-steps] درج عند الباب
        [steps] درج
        [escalator] سلم متحرك
        [kerb] حافة رصيف مرتفعة
        [stile] معبر سياج أو بوابة دوارة
        [narrow] ممر ضيق
        [rough] سطح غير مستوٍ
       *[marked] طريق أو باب لا يناسب الكراسي المتحركة
    }
route-slope = أقصى ميل { $percent }٪
route-slope-coarse = أقصى ميل نحو { $percent }٪ (بيانات ارتفاع تقريبية)
route-slope-partial = أقصى ميل معروف { $percent }٪ (لا بيانات ارتفاع)
route-slope-unknown-coarse = الميل غير معروف (بيانات ارتفاع تقريبية)
route-slope-unknown = الميل غير معروف (لا بيانات ارتفاع)

route-thing =
    { $thing ->
        [named-door] باب { $name }
        [named-building] مبنى { $name }
        [building] مبنى
        [door] الباب
        [some-path] أحد الممرات
        [some-area] إحدى المناطق
        [motorway] الطريق السريع
        [road] الطريق
        [path] الممر
        [stairway] الدرج
        [gate] البوابة
        [barrier] الحاجز
        [kerb] حافة الرصيف
        [lift] المصعد
        [railway] السكة الحديدية
        [pitch] الملعب
        [planted-bed] حوض الزرع
        [garden] الحديقة
        [wall] جدار
        [hedge] سياج نباتي
        [fence] سياج
        [shut-gate] بوابة مغلقة
        [railing] درابزين
        [deck] جسر منخفض أو منحدر
        [underpass] نفق
        [post] شجرة أو أثاث شارع
        [structure] منشأة
        [water] الماء
        [slope] منحدر شديد
        [edge] حافة الخريطة
        [steps] درج
        [ground] أرض يتعذر عبورها
       *[area] المنطقة
    }
route-closed = أُغلق المرور في { $thing }
route-closed-from = { $closed } من { $date }
route-closed-until = { $closed } حتى { $date }
route-closed-because = { $closed }: { $reason }
route-closed-now = لا يمكن المرور في { $thing } الآن؛ أوقات الفتح: { $hours }

route-avoids = { $closed }. هذا المسار يتجنب ذلك.
route-no-door-at-start = لا تُظهر الخريطة بابًا لـ{ $name } يمكن بلوغه بلا درج. يبدأ المسار من أقرب نقطة يمكن بلوغها، على بعد { $metres } م من المبنى.
route-no-door-at-end = لا تُظهر الخريطة بابًا لـ{ $name } يمكن بلوغه بلا درج. ينتهي المسار عند أقرب نقطة يمكن بلوغها، على بعد { $metres } م من المبنى.
route-ends-short = ينتهي المسار عند أقرب نقطة يمكن بلوغها، على بعد { $metres } م من { $name }.
route-too-steep = لا يوجد مسار بلا درج لا يتجاوز ميله { $limit }٪. هذا أقلها ميلًا، وأشد أجزائه ميلًا { $part }، عند { $position }.
route-steep-part = { $percent }٪
route-steep-on = { $part } في { $thing }
route-steep-near = { $part } قرب { $landmark }
route-is-private = { $thing }: ملكية خاصة. لا يمر المسار من هنا إلا لأن أحد طرفيه يقع خلفها.
route-has-hours = أوقات فتح { $thing }: { $hours }.
route-is-limited = يصعب عبور { $thing } بالكرسي المتحرك.
route-unpaved = يعبر المسار { $metres } م من أرض لا ممر فيها على الخريطة.
route-door-unknown = لا تبيّن الخريطة هل باب { $name } هذا بلا درج.
route-door-guessed = لا يوجد على الخريطة باب بلا درج لـ{ $name }، لذا ينتهي المسار حيث يُرجَّح وجود باب.
route-coarse-elevation = بيانات الارتفاع لا تُظهر المنحدرات، إذ تفصل { $metres } م بين نقاطها، فقد يكون الميل أشد.
route-no-elevation = لا توجد بيانات ارتفاع، فلا يُعرف الميل إلا حيث تذكره الخريطة.

route-refused = لا يوجد مسار: { $reason }
route-demolished = المبنى مهدوم في هذا المخطط
route-no-door = ليس للمبنى باب للزوار يفتح على أرض خالية
route-door-blocked = الباب مسدود بسبب { $things }
route-no-footing = لا يمكن الوقوف هناك بسبب { $things }
route-shut-in = نقطة البداية محصورة بسبب { $things }
route-cut-off = الوجهة معزولة بسبب { $things }
route-one-way = كل الطرق إلى هناك في اتجاه واحد معاكس
route-not-step-free = كل الطرق إلى هناك فيها درج أو غير مرصوفة أو مغلقة أمام الكراسي المتحركة

route-blocked = الطريق مسدود هنا
route-arrived = وصلت إلى { $name }
route-arrived-near = هذه أقرب نقطة يبلغها المسار من { $name }
