map = خريطة الحرم الجامعي
map-small = خريطة لموقعك
map-north = ش
map-zoom-in = تكبير
map-zoom-out = تصغير
map-close = إغلاق الخريطة
map-keys = مفاتيح الأسهم تحرّك الخريطة، والزائد والناقص للتكبير والتصغير، وEnter للمشي إلى وسطها، وEscape لإغلاقها.
