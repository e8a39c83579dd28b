"""Which calls of one JavaScript file are blocks of tests."""

import pytest

from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file


def blocks(text, path="a.ts"):
    symbols = read_file(path, text.encode()).rows[Symbol]
    return {symbol.name: symbol.kind for symbol in symbols if symbol.is_test}


def test_blocks_nest_and_are_named_by_their_titles():
    text = r"""
        describe('cart', () => {
          beforeEach(reset);
          function fill() {}
          describe.each([1, 2])('with %i', (count) => {
            it.only("isn\'t empty", fakeAsync(() => {}));
            it.skip.each`a | b`(`holds ${count}`, () => {});
            it.todo('is paid');
          });
          test('twice', { timeout: 5 }, async function () {});
          test('twice', () => {}, 500);
        });
        describe(Cart.name, () => {});
    """
    assert blocks(text) == {
        **dict.fromkeys(("cart", "cart.with %i", "Cart.name"), "suite"),
        **dict.fromkeys(("cart.with %i.isn't empty", "cart.with %i.holds ${count}"), "test"),
        **dict.fromkeys(("cart.twice", "cart.twice#2"), "test"),
        "cart.beforeEach": "hook",
        "cart.fill": "function",
    }


@pytest.mark.parametrize(
    "text",
    [
        "import { it as spec } from 'vitest'; spec.skipIf(slow)('pays', () => {});",
        "import * as runner from '@jest/globals'; runner.test('pays', () => {});",
        "import check from 'node:test'; check('pays', (t) => {});",
        "const check = require('node:test'); check('pays', (t) => {});",
        "const { it } = require('mocha'); it('pays', function () {});",
        "import { test as base } from 'vitest'; const t = base.extend({}); t('pays', () => {});",
        "import { test, expect } from './fixtures'; test('pays', () => {});",
        "for (const card of cards) specify('pays', () => {});",
    ],
)
def test_a_runner_is_known_by_its_import(text):
    assert blocks(text, "a.js") == {"pays": "test"}


def test_playwright_has_its_blocks_as_members():
    text = """
        import { test } from '@playwright/test';
        test.describe.serial('shop', () => {
          test.skip(({ isMobile }) => isMobile, 'no keyboard');
          test.beforeEach('sign in', async ({ page }) => {});
          test('pays', async ({ page }) => { await test.step('card', async () => {}); });
        });
    """
    assert blocks(text) == {"shop": "suite", "shop.beforeEach": "hook", "shop.pays": "test"}


@pytest.mark.parametrize(
    "text",
    [
        "function describe(name, draw) {} describe('circle', () => {});",
        "import { describe } from './shapes'; describe('circle', () => {});",
        "export function run(test) { test('one', () => {}); }",
        "pattern.test('one', two); context.fill('red', () => {}); setup(() => {});",
    ],
)
def test_a_namesake_declares_no_block(text):
    assert blocks(text) == {}
