-- Each query gives the same types and rows as in DuckDB. One that ends in an ORDER BY gives them in the same order.

-- Literals and operators
SELECT 1, -2147483648, 2147483648, 0.50, .5, 1e2, 1_000, 'it''s 日本', E'a\tb', true, -(1), +2;
SELECT 7 / 2, 7 // 2, 7 % 2, 2 ^ 3, -2 * 3, 1 + 2 || 'a', 1 != 2, 1 == 1, -1::BIGINT, '5'::INT + 1;
SELECT DATE '2024-01-31' + INTERVAL 1 MONTH, TIMESTAMP '2024-01-01 00:00:00' - INTERVAL '1 day', INTERVAL '2' HOURS;
SELECT TIMESTAMP WITH TIME ZONE '2024-05-01 20:00:00+02', TIMESTAMPTZ '2024-05-01', TIME '10:00:00';
SELECT time + INTERVAL (qty) DAY, extract(year FROM time), EXTRACT('dow' FROM time), date_trunc('month', time) FROM sales;
SELECT CAST(price AS DOUBLE PRECISION), TRY_CAST(item AS INT), qty::TEXT, CAST(time AS DATE), year::DECIMAL FROM sales;
SELECT substring(item FROM 2 FOR 2), substring(item, 2), trim(LEADING 'n' FROM item), trim(item, 'l') FROM sales;
SELECT CASE WHEN qty > 2 THEN 'many' ELSE 'few' END, CASE qty WHEN 1 THEN 1 WHEN 2 THEN 2.5 END, coalesce(region, 'x'), nullif(qty, 3) FROM sales;
SELECT paid IS TRUE, paid IS NOT FALSE, qty ISNULL, qty IS NOT NULL, region IS DISTINCT FROM 'north', qty IS NOT DISTINCT FROM NULL FROM sales;
SELECT qty IN (1, 2, NULL), qty NOT IN (3), qty NOT BETWEEN 2 AND 4, NOT qty > 2 AND paid OR region = 'east' FROM sales;
SELECT 1 WHERE 1 = 0;
SELECT count(*) WHERE 1 IS DISTINCT FROM 2;

-- Names
SELECT year, time, value, user, sales.ITEM, s2 FROM (SELECT *, qty s2 FROM sales) sales;
SELECT qty AS count, qty AS position, qty AS "order", qty AS end, qty date, qty rank, qty AS "a.b" FROM sales;
SELECT s.*, FROM sales AS s WHERE s.year = 2023;
SELECT qty + 1 AS next, next * 2 AS twice FROM sales WHERE twice > 6;
SELECT qty + 1 AS qty FROM sales WHERE qty = 3;
SELECT a, a_1 FROM (SELECT qty a, year a FROM sales);
SELECT y FROM (SELECT region, qty FROM sales) t(x, y) WHERE x = 'north';

-- Filters
SELECT item FROM sales WHERE qty BETWEEN 2 AND 4 AND region IN ('north', 'east') AND time >= '2024-01-31';
SELECT item FROM sales WHERE item ILIKE 's%' AND item NOT LIKE 'S%' OR region LIKE '%th' AND qty <> -1;
SELECT item FROM sales WHERE user LIKE '5!%' ESCAPE '!' OR user NOT ILIKE 'A' || '%' AND NOT qty BETWEEN 1 + 1 AND 3 AND paid = false;
SELECT item FROM sales WHERE time < DATE '2024-01-31' AND 2 < price AND year < 100000;
SELECT item FROM sales WHERE time < DATE '2024-01-31' + INTERVAL 1 DAY AND qty > 3 - 2;
SELECT item FROM sales WHERE qty;
SELECT item FROM sales WHERE NULL;
SELECT item FROM sales WHERE NOT (qty IN (1, 3) OR qty = qty + NULL);
SELECT * FROM (SELECT item, paid OR qty > 5 AS ok, 'north' AS k, region FROM sales) WHERE (ok OR item = 'Saw') AND k = 'north';
SELECT * FROM (SELECT item, paid OR qty > 5 AS ok FROM sales) WHERE ok OR item = 'Saw';
SELECT * FROM (SELECT qty FROM sales ORDER BY qty LIMIT 3) WHERE qty > 1;

-- Aggregates
SELECT count(*), count(qty), count(1), count(NULL), sum(qty), sum(price), avg(qty), min(time), max(item), sum(value) FROM sales;
SELECT count(DISTINCT item), sum(DISTINCT price), count(*) FILTER (WHERE paid), sum(qty) FILTER (WHERE region = 'north') FROM sales;
SELECT count(*), sum(qty) FROM sales WHERE region = 'west';
SELECT count(*), region, item FROM sales GROUP BY 2, 3;
SELECT upper(REGION) r, sum(qty) / count(*) FROM sales GROUP BY r;
SELECT qty % 2 + 0.5, count(*) FROM sales GROUP BY Sales.QTY % 2;
SELECT qty // 3 AS qty, count(*) FROM sales GROUP BY qty;
SELECT region, 'x', year, count(*) FROM sales WHERE year = 2024 GROUP BY ALL;
SELECT 'x', 5, count(*) FROM sales WHERE qty > 100 GROUP BY 1, 2;
SELECT region, sum(qty) AS qty FROM sales GROUP BY region HAVING qty > 2 AND sum(qty) < 8;
SELECT region FROM sales GROUP BY region HAVING count(*) >= 1 AND region > 'f';
SELECT qty > 2, count(*) FROM sales GROUP BY 1 HAVING qty > 2;
SELECT count(*) FROM sales HAVING 1 = 0;
SELECT 1 FROM (SELECT count(*) FROM sales WHERE false);
SELECT count(*) FROM sales GROUP BY ();
SELECT count(*) FROM sales GROUP BY (region, year);
SELECT region, region, sum(qty), sum(qty) FROM sales GROUP BY 1, 2;
SELECT DISTINCT region, region, year + 1 FROM sales;
SELECT DISTINCT count(*) FROM sales GROUP BY region;
SELECT max(n), count(*) FROM (SELECT count(*) n, sum(qty) FROM sales GROUP BY region ORDER BY 2);
SELECT sum(qty * price), avg(qty * price), sum(qty * price) * 2 FROM sales;

-- Order and limits
SELECT qty FROM sales ORDER BY qty;
SELECT qty FROM sales ORDER BY 1 DESC;
SELECT qty, item FROM sales ORDER BY qty DESC NULLS FIRST;
SELECT -qty AS qty FROM sales ORDER BY qty;
SELECT -qty AS qty FROM sales ORDER BY qty + 0;
SELECT item FROM sales ORDER BY value * -1 LIMIT 3 OFFSET 1;
SELECT qty FROM sales ORDER BY ALL OFFSET 4;
SELECT qty FROM sales ORDER BY qty OFFSET 1 ROW FETCH FIRST 2 ROWS ONLY;
SELECT qty FROM sales LIMIT 0;
SELECT region, sum(qty) AS qty FROM sales GROUP BY 1 ORDER BY sum(qty) DESC, max(price);
SELECT region FROM sales GROUP BY region ORDER BY count(*) DESC, region;
SELECT DISTINCT upper(region) FROM sales ORDER BY upper(region) DESC;
(SELECT qty FROM sales ORDER BY qty LIMIT 3) ORDER BY qty DESC;

-- VALUES, UNION, WITH and views
VALUES (1, 'a', NULL), (2.5, NULL, 1), (-3, 'ccc', 3000000000);
SELECT b, a + 1 FROM (VALUES (1, 'x'), (2, 'yy')) AS t(a, b) WHERE a > 1;
SELECT qty FROM sales UNION ALL SELECT price FROM sales UNION ALL SELECT NULL UNION ALL VALUES (1);
SELECT region FROM sales UNION SELECT item FROM sales UNION ALL SELECT 'nail' ORDER BY 1;
SELECT k FROM (SELECT qty k, item FROM sales UNION ALL SELECT year, region FROM sales) WHERE k > 3;
SELECT count(*) FROM (SELECT region, year FROM sales UNION SELECT region, 2024 FROM sales);
WITH Totals (r, q) AS (SELECT region, sum(qty) FROM sales GROUP BY 1), big AS (SELECT * FROM totals WHERE q > 2) SELECT r FROM big UNION ALL SELECT r FROM TOTALS;
WITH sales AS (SELECT qty * 2 AS qty FROM sales) SELECT sales.qty FROM sales ORDER BY 1 LIMIT 2;
WITH ones AS (VALUES (1), (1)) SELECT sum(col0) FROM ones;
SELECT region, sum(qty) FROM recent WHERE qty > 3 GROUP BY 1;
SELECT "count_star()", region FROM counts WHERE region <> 'east';
SELECT r, qty, qty_1 FROM renamed;
