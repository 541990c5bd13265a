notice-speed = Vitesse : { $percent } %
notice-mode-barred = Ce mode de déplacement n’est pas permis ici
notice-no-tour = Aucune visite : cette carte ne nomme aucun lieu
notice-broken-tour = Aucune visite : { $reason }
notice-tour-over = C’était la dernière étape. Poursuivez à votre guise
notice-choose-move = Pour modifier ce bâtiment, choisissez d’abord Déplacer sur sa fiche ou appuyez sur { $key }
notice-bad-link = Impossible de suivre ce lien
