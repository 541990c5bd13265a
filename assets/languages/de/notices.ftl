notice-speed = Tempo { $percent } %
notice-mode-barred = Diese Fortbewegung ist hier nicht möglich
notice-no-tour = Kein Rundgang: Diese Karte nennt keine Orte
notice-broken-tour = Kein Rundgang: { $reason }
notice-tour-over = Das war die letzte Station. Gehen Sie von hier nach Belieben weiter
notice-choose-move = Um dieses Gebäude zu ändern, wählen Sie zuerst Verschieben auf seiner Karte oder drücken Sie { $key }
notice-bad-link = Dieser Link ließ sich nicht öffnen
