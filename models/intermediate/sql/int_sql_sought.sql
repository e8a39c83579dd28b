with uses as (
    select * from {{ ref('int_sql_references') }}
)

select repo, path, kind, qualifier, name, is_loose from uses
union
select repo, path, 'table' as kind, into_qualifier as qualifier, into_name as name, is_loose
from uses
where into_name is not null
