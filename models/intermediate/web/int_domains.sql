with sources as (
    select * from {{ ref('stg_web_sources') }}
),

pages as (
    select * from {{ ref('stg_web_pages') }}
)

select
    location as url,
    regexp_extract(location, '://([^/]+)', 1) as host,
    crawled_at,
    {{ node_id("''", "'Domain'", 'null', 'location') }} as domain_id
from sources
where
    location in (
        select pages.source from pages
        where not pages.is_paper
    )
