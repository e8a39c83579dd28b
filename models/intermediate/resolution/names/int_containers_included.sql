{{ config(materialized='table', meta={'reach': {'int_paths_resolved': changed_inclusions()}}) }}

{{ included_containers(ref('int_paths_resolved'), 'not inclusions.is_base') }}
