SELECT $$it's$$;
-- one
SELECT $a$ $$ /*
-- text
$a$, $1, text $b$it's$b$;
-- two
CREATE FUNCTION f() RETURNS text AS $body$
  -- it's a remark

  SELECT $$it's$$;
  /* another */
$body$ LANGUAGE sql;
-- three
