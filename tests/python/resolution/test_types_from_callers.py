def test_a_caller_by_an_inferred_type_is_marked(graph):
    ways = {
        row["name"].rpartition(".")[2]: row["via"] for row in graph.callers("Hook.turn").dicts()
    }
    assert ways == {"knead": "inferred"}


def test_an_inferred_call_is_still_a_blind_spot_of_its_namesakes(graph):
    places = graph.callers("Hook.turn").blind_spots.places
    texts = {place["text"] for place in places if "turn();" in place["text"]}
    assert texts == {"this.attachment.turn();", "either.turn();"}
