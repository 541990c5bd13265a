close = إغلاق
copy-link = نسخ الرابط
walk-there = امشِ إليه
go-there = انتقل إليه
directions = الاتجاهات
step-free = بلا درجات
slope-limit = أقصى انحدار
slopes-up-to = انحدار حتى { $percent }٪

mode-walk = مشي
mode-fly = طيران
mode-overview = من أعلى
bar-tour = جولة
bar-map = خريطة
bar-time = الوقت
bar-help = مساعدة
bar-menu = القائمة

menu-views = نقاط المشاهدة
menu-tours = الجولات
menu-time = الوقت والطقس
menu-settings = الإعدادات
menu-controls = عناصر التحكم
view-photo = صورة
view-aerial = من الجو

search = ابحث في الحرم الجامعي
search-show = اعرضه
search-prompt = اكتب اسم مكان
search-nothing = لا يوجد مكان بهذا الاسم
search-working = جارٍ البحث…
search-from = الانطلاق من
search-to = الذهاب إلى
search-count = عدد النتائج: { $count }

spot-here = موقعك
spot-near = قرب { $name }
spot-on-map = نقطة على الخريطة
directions-none = لا يوجد مسار: { $reason }.
directions-from = من
directions-to = إلى
directions-swap = تبديل نقطة البداية والوجهة
directions-stop = توقّف
directions-working = جارٍ البحث عن الطريق…

tour-length = المحطات: { $stops }
tour-position = { $stop } من { $stops }
tour-heading-for = التالي: { $title }
tour-left = توقفت الجولة عند المحطة { $stop } من { $stops }: { $title }
tour-resume = متابعة
tour-restart = البدء من جديد
tour-play = تشغيل
tour-pause = إيقاف مؤقت
tour-leave = مغادرة
photo-open = تجوّل في الصورة
photo-close = إغلاق الصورة
photo-zoom-in = تكبير
photo-zoom-out = تصغير
photo-failed = تعذّر عرض الصورة

title-tour = الجولة، المحطة { $stop } من { $stops }
title-tour-paused = الجولة، المحطة { $stop } من { $stops }، متوقفة مؤقتًا
title-led = في الطريق

welcome-walk = { $keys } للمشي · اسحب للنظر · انقر على مبنى أو على الأرض
welcome-fly = { $keys } للطيران · { $rise } و{ $sink } للصعود والهبوط · اسحب للنظر
welcome-overview = اسحب للتحريك · اسحب بالزر الأيمن للدوران · العجلة للتكبير
welcome-walk-touch = ادفع العصا للمشي. اسحب للنظر، والمس للاختيار.
welcome-fly-touch = اسحب للنظر إلى أعلى أو أسفل، وادفع العصا للطيران في ذلك الاتجاه
welcome-overview-touch = اسحب للتحريك · اقرص للتكبير · أدِر إصبعين للدوران
welcome-tour = ابدأ الجولة

clock-time = الوقت
clock-date = التاريخ
clock-day = { $day } { $month ->
    [1] يناير
    [2] فبراير
    [3] مارس
    [4] أبريل
    [5] مايو
    [6] يونيو
    [7] يوليو
    [8] أغسطس
    [9] سبتمبر
    [10] أكتوبر
    [11] نوفمبر
   *[12] ديسمبر
}
weather = الطقس
weather-clear = صافٍ
weather-cloudy = غائم جزئيًا
weather-overcast = غائم
weather-foggy = ضبابي
weather-rain = مطر
weather-snow = ثلج
season = الفصل
season-spring = الربيع
season-summer = الصيف
season-autumn = الخريف
season-winter = الشتاء

setting-language = اللغة
setting-text-size = حجم النص
setting-field-of-view = مجال الرؤية
setting-sensitivity = الحساسية
setting-speed = السرعة
setting-eye-height = ارتفاع العين
setting-times = { $value }×
setting-degrees = { $value }°
setting-metres = { $value } م
setting-percent = { $value }٪
setting-invert = عكس النظر إلى أعلى وأسفل
setting-reduced-motion = تقليل الحركة: انتقال مباشر بين الأماكن
setting-labels = الأسماء فوق المباني
setting-minimap = خريطة مصغّرة
setting-step-free = مسارات بلا درجات، للكراسي المتحركة
setting-keys = تغيير المفاتيح
setting-restore = استعادة الإعدادات الأصلية
flying-speed = سرعة الطيران { $percent }٪

link-no-view = لا توجد نقطة مشاهدة باسم «{ $name }»
link-no-tour = لا توجد جولة باسم «{ $name }»
link-far = إنه يؤدي إلى مكان بعيد خارج الخريطة
link-unclear = لا يوجد في هذه الخريطة ما يسمّى «{ $name }». هل تقصد:

page-picture = { $name } بالأبعاد الثلاثة. مفاتيح الأسهم للمشي، و{ $help } لعرض المفاتيح، وTab للانتقال إلى البحث والأزرار.
page-fold = عرض أقل
page-unfold = عرض المزيد
page-bar = طرق العرض والأدوات
page-results = النتائج
page-steps = الخطوات
page-timeline = الموضع في الجولة
page-copied = تم نسخ الرابط
page-copy = انسخ هذا الرابط
page-done = تم
page-no-full-screen = لا يمكن ملء الشاشة هنا
cover-description = تجوّل في { $name }، واعرف طريقك، وابدأ الجولة.
cover-loading = جارٍ تحميل الحرم الجامعي…
cover-building = جارٍ بناء الحرم الجامعي…
cover-tour = عرض الجولة في صفحة بسيطة
cover-reload = إعادة التحميل
cover-lost = أوقف المتصفح العرض ثلاثي الأبعاد، ربما لتوفير الذاكرة. أعد التحميل للمتابعة من حيث كنت.
cover-crashed = حدث خطأ. أعد تحميل الصفحة للمتابعة.
cover-failed = تعذّر تحميل الحرم الجامعي. أعد تحميل الصفحة للمحاولة مجددًا.
cover-needs-server = لا يشغّل المتصفح هذه الصفحة إلا من خادم ويب.
