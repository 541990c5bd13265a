close = Fermer
copy-link = Copier le lien
walk-there = Y aller à pied
go-there = S’y placer
directions = Itinéraire
step-free = Sans marches
slope-limit = Pente maximale
slopes-up-to = Pentes jusqu’à { $percent } %

mode-walk = Marcher
mode-fly = Voler
mode-overview = Aperçu
bar-tour = Visite
bar-map = Plan
bar-time = Heure
bar-help = Aide
bar-menu = Menu

menu-views = Points de vue
menu-tours = Visites guidées
menu-time = Heure et météo
menu-settings = Réglages
menu-controls = Commandes
view-photo = photo
view-aerial = vue du ciel

search = Rechercher sur le campus
search-show = Afficher
search-prompt = Saisissez le nom d’un lieu
search-nothing = Aucun lieu ne porte ce nom
search-working = Recherche…
search-from = Partir de
search-to = Aller à
search-count = { $count ->
    [one] { $count } résultat
   *[other] { $count } résultats
}

spot-here = Votre position
spot-near = Près de { $name }
spot-on-map = Un point du plan
directions-none = Aucun itinéraire : { $reason }.
directions-from = De
directions-to = À
directions-swap = Inverser le départ et l’arrivée
directions-stop = Arrêter
directions-working = Calcul de l’itinéraire…

tour-length = { $stops ->
    [one] { $stops } étape
   *[other] { $stops } étapes
}
tour-position = { $stop } sur { $stops }
tour-heading-for = Ensuite : { $title }
tour-left = Visite quittée à l’étape { $stop } sur { $stops } : { $title }
tour-resume = Reprendre
tour-restart = Recommencer
tour-play = Lecture
tour-pause = Pause
tour-leave = Quitter
photo-open = Explorer la photo
photo-close = Fermer la photo
photo-zoom-in = Agrandir
photo-zoom-out = Réduire
photo-failed = Impossible d’afficher la photo

title-tour = Visite, étape { $stop } sur { $stops }
title-tour-paused = Visite, étape { $stop } sur { $stops }, en pause
title-led = En chemin

welcome-walk = { $keys } pour marcher · Faites glisser pour regarder · Cliquez sur un bâtiment ou le sol
welcome-fly = { $keys } pour voler · { $rise } et { $sink } pour monter et descendre · Faites glisser pour regarder
welcome-overview = Faites glisser pour déplacer · Bouton droit pour pivoter · Molette pour zoomer
welcome-walk-touch = Poussez le joystick pour marcher. Glissez pour regarder, touchez pour choisir.
welcome-fly-touch = Glissez pour regarder en haut ou en bas, et poussez le joystick pour y voler
welcome-overview-touch = Glissez pour déplacer · Pincez pour zoomer · Tournez deux doigts pour pivoter
welcome-tour = Suivre la visite

clock-time = Heure
clock-date = Date
clock-day = { $day } { $month ->
    [1] janvier
    [2] février
    [3] mars
    [4] avril
    [5] mai
    [6] juin
    [7] juillet
    [8] août
    [9] septembre
    [10] octobre
    [11] novembre
   *[12] décembre
}
weather = Météo
weather-clear = Dégagé
weather-cloudy = Nuageux
weather-overcast = Couvert
weather-foggy = Brouillard
weather-rain = Pluie
weather-snow = Neige
season = Saison
season-spring = Printemps
season-summer = Été
season-autumn = Automne
season-winter = Hiver

setting-language = Langue
setting-text-size = Taille du texte
setting-field-of-view = Champ de vision
setting-sensitivity = Sensibilité
setting-speed = Vitesse
setting-eye-height = Hauteur des yeux
setting-times = { $value }×
setting-degrees = { $value }°
setting-metres = { $value } m
setting-percent = { $value } %
setting-invert = Inverser le regard vertical
setting-reduced-motion = Mouvements réduits : passer d’un lieu à l’autre sans trajet
setting-labels = Noms sur les bâtiments
setting-minimap = Mini-plan
setting-step-free = Itinéraires sans marches, pour fauteuil roulant
setting-keys = Changer les touches
setting-restore = Rétablir les réglages
flying-speed = Vitesse de vol : { $percent } %

link-no-view = aucun point de vue ne s’appelle « { $name } »
link-no-tour = aucune visite ne s’appelle « { $name } »
link-far = il mène loin hors du plan
link-unclear = Rien ne s’appelle « { $name } » sur ce plan. Cherchiez-vous :

page-picture = { $name } en 3D. Les flèches font marcher, { $help } liste les touches et Tab mène à la recherche et aux boutons.
page-fold = Afficher moins
page-unfold = Afficher plus
page-bar = Vues et outils
page-results = Résultats
page-steps = Étapes
page-timeline = Position dans la visite
page-copied = Lien copié
page-copy = Copiez ce lien
page-done = Terminé
page-no-full-screen = Le plein écran n’est pas possible ici
cover-description = Parcourez { $name }, trouvez votre chemin et suivez la visite.
cover-loading = Chargement du campus…
cover-building = Construction du campus…
cover-tour = Voir la visite sur une page simple
cover-reload = Recharger
cover-lost = Le navigateur a interrompu l’image 3D, peut-être pour libérer de la mémoire. Rechargez pour reprendre où vous étiez.
cover-crashed = Une erreur s’est produite. Rechargez la page pour continuer.
cover-failed = Le campus n’a pas pu être chargé. Rechargez la page pour réessayer.
cover-needs-server = Un navigateur n’exécute cette page que depuis un serveur web.
