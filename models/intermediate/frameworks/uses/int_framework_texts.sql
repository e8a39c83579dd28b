{%- set max_depth = 8 -%}
{%- set max_pieces = 200 -%}

with recursive literals as materialized (
    select term_id, kind, text, part_ids from {{ ref('int_framework_terms') }}
    where kind in ('text', 'joined')
),

-- A piece that may be several things, or something unknown, is a hole.
certain as materialized (
    select term_id, min(literal_id) as literal_id from {{ ref('int_framework_values') }}
    group by term_id
    having count(distinct literal_id) = 1 and count(library) = 0
),

pieces as (
    select term_id as whole_id, []::bigint[] as place, text, part_ids from literals
    union all
    select parts.whole_id, parts.place, literals.text, coalesce(literals.part_ids, []) as part_ids
    from (
        select
            whole_id,
            list_append(place, generate_subscripts(part_ids, 1)) as place,
            unnest(part_ids) as part_id
        from pieces
    ) as parts
    left join certain on parts.part_id = certain.term_id
    left join literals on certain.literal_id = literals.term_id
    qualify
        len(parts.place) <= {{ max_depth }}
        and count(*) over (partition by parts.whole_id) <= {{ max_pieces }}
)

select
    whole_id as literal_id,
    string_agg(coalesce(text, {{ hole() }}), '' order by place) as text
from (
    select *, max(len(place)) over (partition by whole_id) as depth from pieces
) as placed
where len(part_ids) = 0 or len(place) = depth
group by whole_id
