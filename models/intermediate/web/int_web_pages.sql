with pages as (
    select * from {{ ref('stg_web_pages') }}
),

-- Sources may overlap. A page is then its latest copy, under the source that is closest to it.
merged as (
    select
        url,
        first(source order by length(source) desc, source asc) as source,
        max(fetched_at) as fetched_at,
        first(blob_key order by fetched_at desc, blob_key desc) as blob_key,
        first(if(is_paper, 'Paper', 'Page') order by fetched_at desc, blob_key desc) as type
    from pages
    group by url
)

select
    *,
    url || '#' as name_prefix
from merged
