"""The entities and queries of the small applications in tests/fixtures/entities."""

import pytest

LINKS = {
    "orchard": """
        FruitTree orchard_trees sqlalchemy.entity
        FruitTree.height orchard_trees.height sqlalchemy.field
        FruitTree.variety orchard_trees.kind_code sqlalchemy.field
        GraftedTree.grafted_on orchard_trees.grafted_on sqlalchemy.field
        OrchardBase.id orchard_trees.id sqlalchemy.field
        OrchardLadder orchard_ladder sqlalchemy.entity
        OrchardLadder.steps orchard_ladder.rungs sqlalchemy.field
        OrchardPicker orchardpicker sqlmodel.entity
        PickerFields.nickname orchardpicker.nickname sqlmodel.field
        Wasp orchard_wasps sqlalchemy.entity
        Wasp.stings orchard_wasps.stings sqlalchemy.field
        crates orchard_crates sqlalchemy.entity
        crates orchard_crates.weight sqlalchemy.field
        orchard_wasps.stings orchard_wasps sql.added_column
    """,
    "apiary": """
        BeeHive apiary_beehive django.entity
        BeeHive.status apiary_beehive.status django.field
        HoneyJar honey_honeyjar django.entity
        HoneyJar.grams honey_honeyjar.grams django.field
        Swarm swarms django.entity
        Swarm.bees swarms.bee_count django.field
        Swarm.hive swarms.hive_id django.field
    """,
    # Its schema is written for two databases.
    "vineyard": 2
    * """
        Staves.oak wine_cask.oak jpa.field
        WineCask wine_cask jpa.entity
        WineCask.cellar wine_cask.cellar_id jpa.field
        WineCask.filledOn wine_cask.filled_on jpa.field
        WineCask.volume wine_cask.litres jpa.field
    """,
    "brewery": """
        BrewBatch brew_batches efcore.entity
        BrewBatch.Alcohol brew_batches.strength efcore.field
        HopSack hop_sacks efcore.entity
        HopSack.Weight hop_sacks.kilos efcore.field
        Keg Kegs efcore.entity
        Keg.Litres Kegs.Litres efcore.field
        Keg.Tap Kegs.tap_number efcore.field
        hop_sacks.kilos hop_sacks sql.added_column
    """,
    "bakery": """
        Baker bakers prisma.entity
        Baker.name bakers.full_name prisma.field
        Baker.shift bakers.shift prisma.field
        nightBakers Baker prisma.query
        nightBakers Baker.shift prisma.query
        BreadOven ovens typeorm.entity
        BreadOven.heat ovens.heat typeorm.field
        RyeLoaf rye_loaf typeorm.entity
        RyeLoaf.grams rye_loaf.weight_g typeorm.field
        RyeLoaf.oven rye_loaf.ovenId typeorm.field
    """,
    "cannery": """
        heavyTins tins sql.literal
        heavyTins tins.grams sql.literal
        heavyTins tins.label sql.literal
        relabel_tin tins sql.literal
        relabel_tin tins.id sql.literal
        relabel_tin tins.label sql.literal
    """,
}


@pytest.mark.parametrize("application", LINKS)
def test_code_is_linked_to_its_tables_and_columns(graph, application):
    query = """
        select s.name, d.name, e.attrs ->> 'rule' as rule from kb_edges as e
        join kb_nodes as s on s.id = e.src_id join kb_nodes as d on d.id = e.dst_id
        where rule is not null and starts_with(s.path, ?)
    """
    expected = [tuple(line.split()) for line in LINKS[application].splitlines() if line.strip()]
    assert sorted(graph.sql(query, [f"entities/{application}/"]).rows) == sorted(expected)


def test_the_impact_of_a_column_reaches_its_field_and_the_users_of_that(graph):
    query = "select depth, name from impact('orchard_trees.height')"
    reached = [(depth, name.rpartition("orchard.")[2]) for depth, name in graph.sql(query).rows]
    assert reached == [(1, "FruitTree.height"), (2, "measure_tree")]
