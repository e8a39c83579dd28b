{{ config(materialized='table', meta={
    'key': 'short_name',
    'by_key': {'stg_symbols': 'short_name'},
}) }}

-- `#count` and `$ref` are found in text as `count` and `ref`.
select distinct short_name, regexp_extract(short_name, '[\w\x{80}-\x{ffff}]+') as word
from {{ ref('stg_symbols') }}
where kind in ({{ unused_kinds() }})
