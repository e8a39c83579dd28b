{{ config(materialized='table_function', parameters=[]) }}

with recursive bases as materialized (
    select src_id, dst_id from {{ ref('kb_edges') }}
    where type in ('EXTENDS', 'IMPLEMENTS')
),

model_parts as (
    select declared.full_name as model, edges.src_id as class_id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as declared on edges.dst_id = declared.id
    where edges.type = 'DECLARES' and declared.type in ({{ given_values('model_kinds') }})
),

models as (
    select model, class_model from ({{ given_rows('model_classes') }})
    union
    select model, model as class_model from model_parts
),

-- An object is of one class, or of one model that a framework has assembled from several.
lineages (heir, class_id) as (
    (
        select hash(class_id) as heir, class_id
        from (select unnest([src_id, dst_id]) as class_id from bases)
        union
        select hash(models.model) as heir, model_parts.class_id
        from models
        inner join model_parts on models.class_model = model_parts.model
    )
    union
    select lineages.heir, bases.dst_id
    from lineages
    inner join bases on lineages.class_id = bases.src_id
),

receivers as (
    select heir, class_id from lineages
    where class_id in (select used.class_id from {{ ref('kb_receivers') }} as used)
)

select receivers.class_id, lineages.class_id as other_id, count(*) as heirs
from receivers
inner join lineages on receivers.heir = lineages.heir
group by receivers.class_id, lineages.class_id
union all
-- A class that is no receiver still needs its number of heirs.
select class_id, class_id as other_id, count(*) as heirs
from lineages
anti join receivers using (class_id)
group by class_id
