{{ given_rows('edges') }}
