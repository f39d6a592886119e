CREATE TABLE public.vexspider_crawls (
    id bigint NOT NULL,
    wrapper character varying(255) NOT NULL,
    series character varying(64) NOT NULL,
    lineage character varying(64) NOT NULL,
    ended double precision NOT NULL,
    status character varying(16) NOT NULL,
    baseline boolean NOT NULL,
    figures json NOT NULL,
    known json,
    run character varying(64)
);
CREATE SEQUENCE public.vexspider_crawls_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.vexspider_crawls_id_seq OWNED BY public.vexspider_crawls.id;
CREATE TABLE public.vexspider_format (
    version integer NOT NULL
);
CREATE TABLE public.vexspider_states (
    wrapper character varying(255) NOT NULL,
    series character varying(64) NOT NULL,
    arguments json NOT NULL,
    status character varying(16) NOT NULL,
    reasons json NOT NULL,
    since double precision NOT NULL,
    checked double precision NOT NULL,
    turned double precision
);
ALTER TABLE ONLY public.vexspider_crawls ALTER COLUMN id SET DEFAULT nextval('public.vexspider_crawls_id_seq'::regclass);
INSERT INTO public.vexspider_crawls VALUES (1, 'teas', '44136fa355b3678a1146ad16f7e8649e', 'f0961536319679f6', 1798514565.646954, 'ok', true, '{"pages": {"ok": 1}, "followed": 0, "records": 12, "fields": {"name": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.5, "amount": null}, "origin": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 1, "commonest": "Fujian", "length": 6.0, "amount": null}, "price": {"filled": 12, "values": 12, "kinds": {"price": 12}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 16.0}}}', '[{"name": "Smoked Mountain Black No Aa", "origin": "Fujian", "price": "$10.50"}, {"name": "First Flush Garden No Ba", "origin": "Darjeeling", "price": "$11.50"}, {"name": "Roasted Twig Green No Ca", "origin": "Uji", "price": "$12.50"}, {"name": "Th\u00e9 des Quatre Vents No Da", "origin": "Nilgiri", "price": "$13.50"}, {"name": "Silver Bud White No Ea", "origin": "Yunnan", "price": "$14.50"}, {"name": "Iron Goddess Oolong No Fa", "origin": "Anxi", "price": "$15.50"}, {"name": "Smoked Mountain Black No Ga", "origin": "Fujian", "price": "$16.50"}, {"name": "First Flush Garden No Ha", "origin": "Darjeeling", "price": "$17.50"}, {"name": "Roasted Twig Green No Ia", "origin": "Uji", "price": "$18.50"}, {"name": "Th\u00e9 des Quatre Vents No Ja", "origin": "Nilgiri", "price": "$19.50"}, {"name": "Silver Bud White No Ka", "origin": "Yunnan", "price": "$20.50"}, {"name": "Iron Goddess Oolong No La", "origin": "Anxi", "price": "$21.50"}]', NULL);
INSERT INTO public.vexspider_crawls VALUES (2, 'teas', '44136fa355b3678a1146ad16f7e8649e', 'f0961536319679f6', 1798514569.9132977, 'ok', true, '{"pages": {"ok": 1}, "followed": 0, "records": 12, "fields": {"name": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.5, "amount": null}, "origin": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 1, "commonest": "Fujian", "length": 6.0, "amount": null}, "price": {"filled": 12, "values": 12, "kinds": {"price": 12}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 16.0}}}', '[{"name": "Smoked Mountain Black No Aa", "origin": "Fujian", "price": "$10.50"}, {"name": "First Flush Garden No Ba", "origin": "Darjeeling", "price": "$11.50"}, {"name": "Roasted Twig Green No Ca", "origin": "Uji", "price": "$12.50"}, {"name": "Th\u00e9 des Quatre Vents No Da", "origin": "Nilgiri", "price": "$13.50"}, {"name": "Silver Bud White No Ea", "origin": "Yunnan", "price": "$14.50"}, {"name": "Iron Goddess Oolong No Fa", "origin": "Anxi", "price": "$15.50"}, {"name": "Smoked Mountain Black No Ga", "origin": "Fujian", "price": "$16.50"}, {"name": "First Flush Garden No Ha", "origin": "Darjeeling", "price": "$17.50"}, {"name": "Roasted Twig Green No Ia", "origin": "Uji", "price": "$18.50"}, {"name": "Th\u00e9 des Quatre Vents No Ja", "origin": "Nilgiri", "price": "$19.50"}, {"name": "Silver Bud White No Ka", "origin": "Yunnan", "price": "$20.50"}, {"name": "Iron Goddess Oolong No La", "origin": "Anxi", "price": "$21.50"}]', NULL);
INSERT INTO public.vexspider_crawls VALUES (3, 'teas', '388944f85d84df3a88ac807ddcc7d0e6', 'f0961536319679f6', 1798514574.2092013, 'ok', true, '{"pages": {"ok": 1}, "followed": 0, "records": 3, "fields": {"name": {"filled": 3, "values": 3, "kinds": {"text": 3}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.0, "amount": null}, "origin": {"filled": 3, "values": 3, "kinds": {"text": 3}, "placeholders": 0, "repeats": 0, "commonest": "Fujian", "length": 6.0, "amount": null}, "price": {"filled": 3, "values": 3, "kinds": {"price": 3}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 11.5}}}', '[{"name": "Smoked Mountain Black No Aa", "origin": "Fujian", "price": "$10.50"}, {"name": "First Flush Garden No Ba", "origin": "Darjeeling", "price": "$11.50"}, {"name": "Roasted Twig Green No Ca", "origin": "Uji", "price": "$12.50"}]', NULL);
INSERT INTO public.vexspider_crawls VALUES (4, 'teas', '44136fa355b3678a1146ad16f7e8649e', 'f0961536319679f6', 1798514578.204645, 'degraded', false, '{"pages": {"degraded": 1}, "followed": 0, "records": 12, "fields": {"name": {"filled": 12, "values": 12, "kinds": {"text": 12}, "placeholders": 0, "repeats": 0, "commonest": "Smoked Mountain Black No Aa", "length": 24.5, "amount": null}, "origin": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}, "price": {"filled": 12, "values": 12, "kinds": {"price": 12}, "placeholders": 0, "repeats": 0, "commonest": "$10.50", "length": null, "amount": 16.0}}}', NULL, NULL);
INSERT INTO public.vexspider_crawls VALUES (5, 'teas', '44136fa355b3678a1146ad16f7e8649e', 'f0961536319679f6', 1798514582.0469468, 'broken', false, '{"pages": {"broken": 1}, "followed": 0, "records": 0, "fields": {"name": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}, "origin": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}, "price": {"filled": 0, "values": 0, "kinds": {}, "placeholders": 0, "repeats": 0, "commonest": "", "length": null, "amount": null}}}', NULL, NULL);
INSERT INTO public.vexspider_format VALUES (1);
INSERT INTO public.vexspider_states VALUES ('teas', '388944f85d84df3a88ac807ddcc7d0e6', '{"url": "http://127.0.0.1:44531/few"}', 'ok', '[]', 1798514565.632997, 1798514574.1952806, NULL);
INSERT INTO public.vexspider_states VALUES ('teas', '44136fa355b3678a1146ad16f7e8649e', '{}', 'broken', '["http://127.0.0.1:44531/teas: the server answered with HTTP 503, and no HTML"]', 1798514582.0315394, 1798514582.0315394, 1798514582.0315394);
SELECT pg_catalog.setval('public.vexspider_crawls_id_seq', 5, true);
ALTER TABLE ONLY public.vexspider_crawls
    ADD CONSTRAINT vexspider_crawls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.vexspider_states
    ADD CONSTRAINT vexspider_states_pkey PRIMARY KEY (wrapper, series);
CREATE INDEX vexspider_crawls_by_series ON public.vexspider_crawls USING btree (wrapper, series, id);
