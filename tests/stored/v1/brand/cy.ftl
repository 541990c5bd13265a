# A note for translators.
language-name = Cymraeg
route-arrive = cyrraedd { $name }
