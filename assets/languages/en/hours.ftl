### Opening hours.

hours-open = Open now
hours-open-until = Open now, until { $time }
hours-closed = Closed now
hours-closed-until = Closed now, until { $time }
hours-on-day = { $day } { $time }
hours-line = { $days }: { $times }
hours-range = { $from }–{ $to }
hours-date = { $day } { $month }
hours-daily = Every day
hours-holidays = Holidays
hours-all-day = all day
hours-shut = closed
hours-shut-at = closed { $times }
hours-dawn = dawn
hours-sunrise = sunrise
hours-sunset = sunset
hours-dusk = dusk

## Days and months, cut short.

weekday-mo = Mon
weekday-tu = Tue
weekday-we = Wed
weekday-th = Thu
weekday-fr = Fri
weekday-sa = Sat
weekday-su = Sun
month-jan = Jan
month-feb = Feb
month-mar = Mar
month-apr = Apr
month-may = May
month-jun = Jun
month-jul = Jul
month-aug = Aug
month-sep = Sep
month-oct = Oct
month-nov = Nov
month-dec = Dec
