BEGIN TRANSACTION;
CREATE TABLE vexspider_crawls (
	id INTEGER NOT NULL,
	wrapper VARCHAR(255) NOT NULL,
	series VARCHAR(64) NOT NULL,
	lineage VARCHAR(64) NOT NULL,
	ended DOUBLE NOT NULL,
	status VARCHAR(16) NOT NULL,
	baseline BOOLEAN NOT NULL,
	figures JSON NOT NULL,
	known JSON,
	run VARCHAR(64),
	PRIMARY KEY (id)
);
INSERT INTO "vexspider_crawls" VALUES(1,'shop','c011133e9bc9a0a46d8edb245b20c6a7','68cd72712968f0f8',101.0,'ok',1,'{"pages": {"ok": 1}, "records": 100, "fields": {"title": {"filled": 100, "values": 100, "kinds": {"text": 100}, "placeholders": 0, "repeats": 0, "commonest": "The Book of Day 0", "length": 18.0, "amount": null}, "price": {"filled": 81, "values": 81, "kinds": {"price": 81}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 50.5}, "cover": {"filled": 100, "values": 100, "kinds": {"address": 100}, "placeholders": 0, "repeats": 0, "commonest": "http://127.0.0.1/0.jpg", "length": null, "amount": null}}}','[{"title": "The Book of Day 0", "price": "$10.50", "cover": "http://127.0.0.1/0.jpg"}]',NULL);
INSERT INTO "vexspider_crawls" VALUES(2,'shop','c011133e9bc9a0a46d8edb245b20c6a7','68cd72712968f0f8',104.0,'ok',1,'{"pages": {"ok": 1}, "records": 100, "fields": {"title": {"filled": 100, "values": 100, "kinds": {"text": 100}, "placeholders": 0, "repeats": 0, "commonest": "The Book of Day 0", "length": 18.0, "amount": null}, "price": {"filled": 79, "values": 79, "kinds": {"price": 79}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 49.5}, "cover": {"filled": 100, "values": 100, "kinds": {"address": 100}, "placeholders": 0, "repeats": 0, "commonest": "http://127.0.0.1/0.jpg", "length": null, "amount": null}}}','[{"title": "The Book of Day 0", "price": "$10.50", "cover": "http://127.0.0.1/0.jpg"}]',NULL);
INSERT INTO "vexspider_crawls" VALUES(3,'shop','c011133e9bc9a0a46d8edb245b20c6a7','68cd72712968f0f8',107.0,'degraded',0,'{"pages": {"ok": 1}, "records": 100, "fields": {"title": {"filled": 100, "values": 100, "kinds": {"text": 100}, "placeholders": 0, "repeats": 0, "commonest": "The Book of Day 0", "length": 18.0, "amount": null}, "price": {"filled": 15, "values": 15, "kinds": {"price": 15}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 17.5}, "cover": {"filled": 100, "values": 100, "kinds": {"address": 100}, "placeholders": 0, "repeats": 0, "commonest": "http://127.0.0.1/0.jpg", "length": null, "amount": null}}}',NULL,NULL);
CREATE TABLE vexspider_format (
	version INTEGER NOT NULL
);
INSERT INTO "vexspider_format" VALUES(1);
CREATE TABLE vexspider_states (
	wrapper VARCHAR(255) NOT NULL,
	series VARCHAR(64) NOT NULL,
	arguments JSON NOT NULL,
	status VARCHAR(16) NOT NULL,
	reasons JSON NOT NULL,
	since DOUBLE NOT NULL,
	checked DOUBLE NOT NULL,
	turned DOUBLE,
	PRIMARY KEY (wrapper, series)
);
INSERT INTO "vexspider_states" VALUES('shop','c011133e9bc9a0a46d8edb245b20c6a7','{"query": "books"}','degraded','["why"]',106.0,106.0,106.0);
CREATE INDEX vexspider_crawls_by_series ON vexspider_crawls (wrapper, series, id);
COMMIT;
