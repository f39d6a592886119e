BEGIN TRANSACTION;
CREATE TABLE "cases" (
  _id TEXT NOT NULL,
  "docket" TEXT,
  "title" TEXT,
  "fee" TEXT,
  "url" TEXT,
  _url TEXT,
  _wrapper TEXT,
  _first_seen DATETIME,
  _last_seen DATETIME,
  _gone DATETIME,
  PRIMARY KEY (_id)
);
INSERT INTO "cases" VALUES('ab5580b11285aaaa4bbc9ed9','S26A0002','Cedar v. Alder and Others','$102.50','http://127.0.0.1/case?n=2','http://127.0.0.1:34623/cases','cases','2026-12-30 03:35:49.183942','2026-12-30 03:35:49.183942',NULL);
INSERT INTO "cases" VALUES('ad395c1737beb5eab0396a4d','S26A0003','Damson Freight v. Alder and Others','$103.50','http://127.0.0.1/case?n=3','http://127.0.0.1:34623/cases','cases','2026-12-30 03:35:49.183942','2026-12-30 03:35:49.183942',NULL);
INSERT INTO "cases" VALUES('c820a2c73a71fb2ad415729d','S26A0000','Alder v. Alder and Others','$100.50','http://127.0.0.1/case?n=0','http://127.0.0.1:34623/cases','cases','2026-12-30 03:35:49.183942','2026-12-30 03:35:49.183942',NULL);
INSERT INTO "cases" VALUES('cee0b3c675f263672d18b6e6','S26A0001','Birch Mills v. Alder and Others','$101.50','http://127.0.0.1/case?n=1','http://127.0.0.1:34623/cases','cases','2026-12-30 03:35:49.183942','2026-12-30 03:35:49.183942',NULL);
CREATE TABLE vexspider_changes_crawls (
  number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  series TEXT NOT NULL,
  token TEXT NOT NULL,
  began DOUBLE NOT NULL,
  claimed BOOLEAN NOT NULL,
  walked DOUBLE,
  UNIQUE (series, token)
);
INSERT INTO "vexspider_changes_crawls" VALUES(1,'715a7e31726bd84a3abc','5b290d12f40e9de4ca6c88930a927052',1.79860174922549796109e+09,1,1.79860174922549796109e+09);
CREATE TABLE vexspider_changes_format (
  version INTEGER NOT NULL,
  identity TEXT NOT NULL
);
INSERT INTO "vexspider_changes_format" VALUES(1,'9c1c14f9f33e7421d22d3a33c05912b4');
CREATE TABLE vexspider_changes_pages (
  series TEXT NOT NULL,
  "key" TEXT NOT NULL,
  wrapper TEXT NOT NULL,
  crawl BIGINT NOT NULL,
  trusted BOOLEAN NOT NULL,
  fetched DOUBLE NOT NULL,
  content TEXT NOT NULL,
  PRIMARY KEY (series, "key")
);
CREATE TABLE vexspider_changes_records (
  series TEXT NOT NULL,
  id TEXT NOT NULL,
  record TEXT NOT NULL,
  sessions TEXT NOT NULL,
  PRIMARY KEY (series, id)
);
INSERT INTO "vexspider_changes_records" VALUES('715a7e31726bd84a3abc','ab5580b11285aaaa4bbc9ed9','{"docket": "S26A0002", "title": "Cedar v. Alder and Others", "fee": "$102.50", "url": "http://127.0.0.1/case?n=2", "_url": "http://127.0.0.1:34623/cases"}','');
INSERT INTO "vexspider_changes_records" VALUES('715a7e31726bd84a3abc','ad395c1737beb5eab0396a4d','{"docket": "S26A0003", "title": "Damson Freight v. Alder and Others", "fee": "$103.50", "url": "http://127.0.0.1/case?n=3", "_url": "http://127.0.0.1:34623/cases"}','');
INSERT INTO "vexspider_changes_records" VALUES('715a7e31726bd84a3abc','c820a2c73a71fb2ad415729d','{"docket": "S26A0000", "title": "Alder v. Alder and Others", "fee": "$100.50", "url": "http://127.0.0.1/case?n=0", "_url": "http://127.0.0.1:34623/cases"}','');
INSERT INTO "vexspider_changes_records" VALUES('715a7e31726bd84a3abc','cee0b3c675f263672d18b6e6','{"docket": "S26A0001", "title": "Birch Mills v. Alder and Others", "fee": "$101.50", "url": "http://127.0.0.1/case?n=1", "_url": "http://127.0.0.1:34623/cases"}','');
CREATE TABLE vexspider_changes_sightings (
  number INTEGER NOT NULL,
  crawl BIGINT NOT NULL,
  id TEXT NOT NULL,
  record TEXT,
  doubted TEXT NOT NULL,
  sessions TEXT NOT NULL,
  PRIMARY KEY (number),
  UNIQUE (crawl, id)
);
CREATE TABLE vexspider_table_crawls (
  name TEXT NOT NULL,
  began DATETIME NOT NULL,
  series TEXT NOT NULL,
  token TEXT NOT NULL,
  PRIMARY KEY (name, began)
);
INSERT INTO "vexspider_table_crawls" VALUES('cases','2026-12-30 03:35:49.183942','715a7e31726bd84a3abc','98983d9381f0b757b04bbf8b76dc1863');
CREATE TABLE vexspider_table_format (
  version INTEGER NOT NULL,
  identity TEXT NOT NULL
);
INSERT INTO "vexspider_table_format" VALUES(1,'3b285083c7af4b45e75a24f55e71a0cc');
CREATE TABLE vexspider_table_pending (
  name TEXT NOT NULL,
  began DATETIME NOT NULL,
  id TEXT NOT NULL,
  cells TEXT NOT NULL,
  PRIMARY KEY (name, began, id)
);
CREATE INDEX ix_vexspider_changes_sightings_crawl ON vexspider_changes_sightings (crawl);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('vexspider_changes_crawls',1);
COMMIT;
