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
INSERT INTO "vexspider_crawls" VALUES(1,'teas','44136fa355b3678a1146ad16f7e8649e','f0961536319679f6',1.79851456349954819677e+09,'ok',1,'{"pages": {"ok": 1}, "followed": 0, "records": 12, "fields": {"name": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.5, "amount": null}, "origin": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 1, "commonest": "Fujian", "length": 6.0, "amount": null}, "price": {"filled": 12, "values": 12, "kinds": {"price": 12}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 16.0}}}','[{"name": "Smoked Mountain Black No Aa", "origin": "Fujian", "price": "$10.50"}, {"name": "First Flush Garden No Ba", "origin": "Darjeeling", "price": "$11.50"}, {"name": "Roasted Twig Green No Ca", "origin": "Uji", "price": "$12.50"}, {"name": "Th\u00e9 des Quatre Vents No Da", "origin": "Nilgiri", "price": "$13.50"}, {"name": "Silver Bud White No Ea", "origin": "Yunnan", "price": "$14.50"}, {"name": "Iron Goddess Oolong No Fa", "origin": "Anxi", "price": "$15.50"}, {"name": "Smoked Mountain Black No Ga", "origin": "Fujian", "price": "$16.50"}, {"name": "First Flush Garden No Ha", "origin": "Darjeeling", "price": "$17.50"}, {"name": "Roasted Twig Green No Ia", "origin": "Uji", "price": "$18.50"}, {"name": "Th\u00e9 des Quatre Vents No Ja", "origin": "Nilgiri", "price": "$19.50"}, {"name": "Silver Bud White No Ka", "origin": "Yunnan", "price": "$20.50"}, {"name": "Iron Goddess Oolong No La", "origin": "Anxi", "price": "$21.50"}]',NULL);
INSERT INTO "vexspider_crawls" VALUES(2,'teas','44136fa355b3678a1146ad16f7e8649e','f0961536319679f6',1.79851456773328948019e+09,'ok',1,'{"pages": {"ok": 1}, "followed": 0, "records": 12, "fields": {"name": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.5, "amount": null}, "origin": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 1, "commonest": "Fujian", "length": 6.0, "amount": null}, "price": {"filled": 12, "values": 12, "kinds": {"price": 12}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 16.0}}}','[{"name": "Smoked Mountain Black No Aa", "origin": "Fujian", "price": "$10.50"}, {"name": "First Flush Garden No Ba", "origin": "Darjeeling", "price": "$11.50"}, {"name": "Roasted Twig Green No Ca", "origin": "Uji", "price": "$12.50"}, {"name": "Th\u00e9 des Quatre Vents No Da", "origin": "Nilgiri", "price": "$13.50"}, {"name": "Silver Bud White No Ea", "origin": "Yunnan", "price": "$14.50"}, {"name": "Iron Goddess Oolong No Fa", "origin": "Anxi", "price": "$15.50"}, {"name": "Smoked Mountain Black No Ga", "origin": "Fujian", "price": "$16.50"}, {"name": "First Flush Garden No Ha", "origin": "Darjeeling", "price": "$17.50"}, {"name": "Roasted Twig Green No Ia", "origin": "Uji", "price": "$18.50"}, {"name": "Th\u00e9 des Quatre Vents No Ja", "origin": "Nilgiri", "price": "$19.50"}, {"name": "Silver Bud White No Ka", "origin": "Yunnan", "price": "$20.50"}, {"name": "Iron Goddess Oolong No La", "origin": "Anxi", "price": "$21.50"}]',NULL);
INSERT INTO "vexspider_crawls" VALUES(3,'teas','388944f85d84df3a88ac807ddcc7d0e6','f0961536319679f6',1.79851457202983903886e+09,'ok',1,'{"pages": {"ok": 1}, "followed": 0, "records": 3, "fields": {"name": {"filled": 3, "values": 3, "kinds": {"text": 3}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.0, "amount": null}, "origin": {"filled": 3, "values": 3, "kinds": {"text": 3}, "placeholders": 0, "repeats": 0, "commonest": "Fujian", "length": 6.0, "amount": null}, "price": {"filled": 3, "values": 3, "kinds": {"price": 3}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 11.5}}}','[{"name": "Smoked Mountain Black No Aa", "origin": "Fujian", "price": "$10.50"}, {"name": "First Flush Garden No Ba", "origin": "Darjeeling", "price": "$11.50"}, {"name": "Roasted Twig Green No Ca", "origin": "Uji", "price": "$12.50"}]',NULL);
INSERT INTO "vexspider_crawls" VALUES(4,'teas','44136fa355b3678a1146ad16f7e8649e','f0961536319679f6',1.79851457616170024868e+09,'degraded',0,'{"pages": {"degraded": 1}, "followed": 0, "records": 12, "fields": {"name": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.5, "amount": null}, "origin": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}, "price": {"filled": 12, "values": 12, "kinds": {"price": 12}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 16.0}}}',NULL,NULL);
INSERT INTO "vexspider_crawls" VALUES(5,'teas','44136fa355b3678a1146ad16f7e8649e','f0961536319679f6',1.798514580095385313e+09,'broken',0,'{"pages": {"broken": 1}, "followed": 0, "records": 0, "fields": {"name": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}, "origin": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}, "price": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}}}',NULL,NULL);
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
INSERT INTO "vexspider_states" VALUES('teas','44136fa355b3678a1146ad16f7e8649e','{}','broken','["http://127.0.0.1:44531/teas: the server answered with HTTP 503, and no HTML"]',1.79851458008493137363e+09,1.79851458008493137363e+09,1.79851458008493137363e+09);
INSERT INTO "vexspider_states" VALUES('teas','388944f85d84df3a88ac807ddcc7d0e6','{"url": "http://127.0.0.1:44531/few"}','ok','[]',1.798514563494448185e+09,1.79851457202484965322e+09,NULL);
CREATE INDEX vexspider_crawls_by_series ON vexspider_crawls (wrapper, series, id);
COMMIT;
