{{ config(materialized='table_function', parameters=[
    'wanted', 'max_depth := null', 'body_only := false'
]) }}

select *
from {{ ref('impact_of') }}(
    (select list(changed.id) from {{ ref('with_members') }}(wanted) as changed),
    max_depth := max_depth,
    signature_ids := if(body_only, [], null)
)
