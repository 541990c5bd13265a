notice-speed = السرعة { $percent }٪
notice-mode-barred = طريقة التنقل هذه غير متاحة هنا
notice-no-tour = لا توجد جولة: ليس في هذه الخريطة أماكن مسماة
notice-broken-tour = لا توجد جولة: { $reason }
notice-tour-over = كانت هذه المحطة الأخيرة. تابع التجول من هنا كما تشاء
notice-choose-move = لتغيير هذا المبنى، اختر أولًا «تحريك» في بطاقته أو اضغط { $key }
notice-bad-link = تعذر فتح هذا الرابط
