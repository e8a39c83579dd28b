{{ config(materialized='table') }}

select distinct starts.family, paths.entity_id
from {{ ref('stg_code_types') }} as parts
inner join {{ ref('int_paths_resolved') }} as paths on parts.path_id = paths.path_id
inner join {{ ref('int_path_starts') }} as starts on parts.path_id = starts.path_id
