{{ given_rows('roots', 'repo, directory, family, name') }}
