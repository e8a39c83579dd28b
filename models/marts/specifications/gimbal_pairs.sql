{{ config(materialized='table', meta={'parquet': false}) }}

select distinct
    {{ gimbal_edge_type('type', 'src_type') }} as type,
    {{ gimbal_label('src_type') }} as src_label,
    {{ gimbal_label('dst_type') }} as dst_label
from {{ ref('allowed_pairs') }}
order by all
