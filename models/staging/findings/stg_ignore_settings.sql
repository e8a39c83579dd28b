select repo, rule, path_regex from {{ source('findings', 'ignore_settings') }}
