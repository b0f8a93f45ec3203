(** The rules that turn predicates into cuts, and the theorem of a certificate of
    version 2. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Factored Dimension Regions Patterns Space Gauss Witness Evidence Sets Circuit Bound.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** Whether the tests of a predicate P ask "P >= 0", "P > 0" and "P = 0". *)
Definition asking := (bool * bool * bool)%type.

Definition notes (q : asking) (S : sign -> bool) :=
  let: (at_least, above, zero) := q in
  if S Negative == S Positive then zero else if S Zero == S Positive then at_least else above.

(** The cuts for these questions, with the flag set for "> 0". [of_sign] has the
    predicate's sign, and [of_zero] has its zeros. *)
Definition cuts_for (T : Type) (q : asking) (of_sign of_zero : T) :=
  match q with
  | (true, false, false) => [:: (of_sign, false)]
  | (false, true, false) => [:: (of_sign, true)]
  | (false, false, _) => [:: (of_zero, false); (of_zero, true)]
  | _ => [:: (of_sign, false); (of_sign, true)]
  end.

Lemma cuts_for_map (T U : Type) (f : T -> U) q a b :
  [seq (f c.1, c.2) | c <- cuts_for q a b] = cuts_for q (f a) (f b).
Proof. by case: q => -[[] []] []. Qed.

Theorem cuts_for_decide (R : realFieldType) q S (r w z r' w' z' : R) :
  let reply (c : R * bool) := if c.2 then 0 < c.1 else 0 <= c.1 in
  notes q S -> Num.sg w = Num.sg r -> Num.sg w' = Num.sg r' -> (z == 0) = (r == 0) -> (z' == 0) = (r' == 0) ->
  map reply (cuts_for q w z) = map reply (cuts_for q w' z') -> S (sign_of r) = S (sign_of r').
Proof.
move=> reply; rewrite {}/reply; case: q => -[[] []] [] /= + eq_w eq_w' eq_z eq_z'.
all: try by rewrite -(sign_of_sg eq_w) -(sign_of_sg eq_w') /sign_of; case: (ltrgt0P w) => _; case: (ltrgt0P w') => _ //;
  case: (S Negative); case: (S Zero); case: (S Positive).
move=> even [ge gt]; have : (r == 0) = (r' == 0) by rewrite -eq_z -eq_z' !eq_le ge !(leNgt _ 0) gt.
by move: even; rewrite /sign_of; case: (ltrgt0P r) => _; case: (ltrgt0P r') => _ //;
  case: (S Negative); case: (S Zero); case: (S Positive).
Qed.

(** How often an atom with this exponent counts for the sign, and for the zeros. *)
Definition sign_power (e : int) : nat := if odd `|e| then 1%N else if (0 < e)%R then 2%N else 0%N.
Definition zero_power (e : int) : nat := (0 < e)%R.

Lemma sign_power_rest e : (positive_part e + negative_part e = sign_power e + (`|e| - sign_power e)./2 * 2)%N.
Proof.
have -> : (positive_part e + negative_part e = `|e|)%N by case: e => k; rewrite /= ?addn0.
have le : (sign_power e <= `|e|)%N by case: e => -[|[|k]] //; rewrite /sign_power; case: ifP.
rewrite -[LHS](subnKC le) -[in LHS](odd_double_half (_ - _)) oddB // muln2 /sign_power.
by case: (odd `|e|) => //; case: (0 < e).
Qed.

Lemma sign_square (A : comRingType) (I : finType) (atom : I -> A) (e : I -> int) :
  (\prod_i atom i ^+ positive_part (e i)) * (\prod_i atom i ^+ negative_part (e i)) =
  (\prod_i atom i ^+ sign_power (e i)) * (\prod_i atom i ^+ (`|e i| - sign_power (e i))./2) ^+ 2.
Proof.
rewrite -prodrXl -!big_split; apply: eq_bigr => i _.
by rewrite /= -exprM -!exprD sign_power_rest.
Qed.

Section Cuts.
Variables (R : realFieldType) (n inputs : nat) (E : evidence (name n inputs)).
Variables (atoms : nat) (atom : 'I_atoms -> polynomial n inputs) (bound : 'I_atoms -> nat).
Variables (Product : finType) (F : forms Product) (exponents : Product -> 'I_atoms -> int).
Variable tested : {set 'I_n}.
Local Notation of_rat := [rmorphism of @mpolyC inputs [ringType of rat]].

(** The walk from the predicates down through their atoms finds only [tested] parameters. *)
Definition parameters_in (seen : pred 'I_atoms) := forall a, seen a ->
  [\/ bound a = 0%N, forall t i, t \in msupp (atom a) -> t i != 0%N -> i \in tested |
      exists c v w, atom a = c%:MP * sum_atom of_rat atom (two v w) /\
        forall j i, exponent (cofactor (two v w) j) i != 0 -> (i < a)%N && seen i].

Definition weighed (power : int -> nat) u := (\sum_i power (exponents u i) * bound i)%N.

Definition cut_degrees (p : Product * asking) :=
  unzip1 (cuts_for p.2 (weighed sign_power p.1) (weighed zero_power p.1)).

Definition few_cuts bounds (asked : Product -> (sign -> bool) -> Prop) :=
  exists (predicates : seq (Product * asking)) seen,
    [/\ forall u S, asked u S -> exists2 q, (u, q) \in predicates & notes q S,
        within (flatten (map cut_degrees predicates)) bounds, parameters_in seen &
        forall p i, p \in predicates -> exponents p.1 i != 0 -> seen i].

Section Circuit.
Hypothesis circuit : circuit_checked of_rat (@named n inputs) E atom bound F exponents.

Theorem seen_uses seen a : parameters_in seen -> seen a -> uses_only tested (atom a).
Proof.
move=> closed; have [k] := ubnP a; elim: k a => // k IH a /ltnSE le_ak /closed [flat|/uses_monomials //|].
  by have := atom_degree circuit a; rewrite flat leqn0 => /eqP /degree0_constant ->; apply: uses_constant.
move=> [c [v [w [-> earlier]]]]; apply: uses_mul (uses_constant _ _) _.
rewrite /sum_atom; elim/big_ind: _ => [||j _]; [exact: uses_constant | exact: uses_add |].
apply: uses_mul (uses_constant _ _) (uses_product _) => i occurs.
have /andP[lt_ia] : (i < a)%N && seen i by apply: (earlier j); apply: contra_neq occurs => ->.
exact/IH/(leq_trans lt_ia).
Qed.

Definition serves power u (w : polynomial n inputs) :=
  (degree w <= weighed power u)%N /\
  ((forall i, exponents u i != 0 -> uses_only tested (atom i)) -> uses_only tested w).

Lemma part_serves power u w : power 0 = 0%N -> part w (\prod_i atom i ^+ power (exponents u i)) -> serves power u w.
Proof.
move=> power0 [q q0 eq_h]; split=> [|uses].
  have [->|w0] := eqVneq w 0; first by rewrite degree_constant.
  apply: leq_trans (monomial_degree (fun i _ => atom_degree circuit i)).
  by rewrite eq_h degree_mul // leq_addr.
apply: (uses_divisor q0); rewrite -eq_h; apply: uses_product => i occurs.
by apply: uses; apply: contra_neq occurs => ->.
Qed.

(** Wherever a run computes a product, one polynomial has its sign and one has its zeros. *)
Theorem product_witnesses u top bottom : cancels_to of_rat atom exponents u top bottom ->
  exists w, [/\ serves sign_power u w.1, serves zero_power u w.2 &
    forall at_ : {rmorphism polynomial n inputs -> R}, at_ bottom != 0 ->
      Num.sg (at_ w.1) = Num.sg (at_ top / at_ bottom) /\ (at_ w.2 == 0) = (at_ top / at_ bottom == 0)].
Proof.
case=> [->|[g g0 []]].
  have none power : serves power u 0 by split=> [|_]; [rewrite degree_constant | apply: uses_constant].
  by exists (0, 0); split=> // at_; rewrite rmorph0 eqxx.
rewrite /numerator /denominator [constant _]/= !rmorph1 mul1r [exponent _]/= => eq_N eq_D.
have reducing :=
  mpoly_lowest_terms (n := n) (mpoly_lowest_terms (n := inputs) (@field_lowest_terms [fieldType of rat])).
have top_divides power : (forall e, 0 < positive_part e -> 0 < power e)%N ->
    divides top ((\prod_i atom i ^+ power (exponents u i)) ^+ \sum_i positive_part (exponents u i)).
  move=> occurs; have [q ->] := divides_power atom (fun i => occurs (exponents u i)).
  by exists (g * q); rewrite eq_N mulrA.
have [|||w w_part signs] := @sign_witness _ R reducing top bottom g _
    (\prod_i atom i ^+ (`|exponents u i| - sign_power (exponents u i))./2) _ _ _ (top_divides sign_power _) => //.
- by rewrite -eq_N -eq_D; apply: sign_square.
- by case=> -[|k] //; rewrite /sign_power; case: ifP.
have [||z z_part zeros] := @zero_witness _ R reducing top _ _ _ (top_divides zero_power _); [|by case=> -[]|].
  move=> /eqP /prodf_eq0 [i _]; rewrite expf_eq0 => /andP[positive zero].
  apply: (mulIf g0); rewrite -eq_N mul0r; apply/eqP/prodf_eq0; exists i => //.
  by rewrite expf_eq0 zero andbT; case: (exponents u i) positive => -[].
exists (w, z); split; try exact: part_serves.
by move=> at_ nonzero; rewrite signs // zeros mulf_eq0 invr_eq0 (negPf nonzero) orbF.
Qed.
End Circuit.

Variable runs : ('I_n -> R) -> ('I_inputs -> R) -> Prop.
Variable answer : ('I_n -> R) -> ('I_inputs -> R) -> bool.
Hypothesis program : unrolls E (@point n inputs R) runs answer.

Theorem certified_cuts bounds :
  accepted E atom bound F exponents (few_cuts bounds) -> tested_cuts_decide runs answer tested bounds.
Proof.
move=> checked x; have [_ [circuit _ _ _ _]] := checked.
have [asked [top [bottom [[predicates [seen [noted fits closed is_seen]]] _ _ cancels decide]]]] :=
  predicates_decide program x checked.
have [w witness] := fin_all_exists (fun u => product_witnesses circuit (cancels u)).
pose at_ a : {rmorphism polynomial n inputs -> R} := [rmorphism of meval a \o instance n x].
pose cuts (p : Product * asking) : seq (cut R n) := cuts_for p.2 (instance n x (w p.1).1) (instance n x (w p.1).2).
exists (flatten (map cuts predicates)); split.
- apply: within_trans fits; elim: (predicates) => // -[u q] rest; rewrite /degrees map_cat; apply: within_cat.
  have [[le_sign _] [le_zero _] _] := witness u; rewrite /cuts /cut_degrees.
  have {}le_sign : (degree (instance n x (w u).1) <= _)%N := leq_trans (instance_degree _ _) le_sign.
  have {}le_zero : (degree (instance n x (w u).2) <= _)%N := leq_trans (instance_degree _ _) le_zero.
  by case: q => -[[] []] []; do ?apply: within_cons.
- move=> c a b /flatten_mapP [[u q] listed in_cuts] alike.
  have uses i : exponents u i != 0 -> uses_only tested (atom i) by move/(is_seen _ _ listed)/(seen_uses circuit closed).
  have same p : uses_only tested p -> at_ a p = at_ b p.
    apply: uses_value => [k|i /alike]; first by apply: instance_flat; rewrite degree_constant.
    by move=> eq_i; apply: etrans (instance_named a x (inl i)) (etrans eq_i (esym (instance_named b x (inl i)))).
  have [[_ /(_ uses) /same of_sign] [_ /(_ uses) /same of_zero] _] := witness u.
  by case: q {listed} in_cuts => -[[] []] []; rewrite !inE; do ?case/orP; move/eqP->.
move=> a b ra rb /eq_in_map same; apply: decide => // u S /noted [q listed is_noted].
have [_ _ fit] := witness u; move=> /(fit (at_ a)) [sign_a zero_a] /(fit (at_ b)) [sign_b zero_b].
apply: cuts_for_decide is_noted sign_a sign_b zero_a zero_b _.
rewrite -(cuts_for_map (meval a) q (instance n x _)) -(cuts_for_map (meval b) q (instance n x _)) -!map_comp.
by apply/eq_in_map => c in_cuts; apply/same/flatten_mapP; exists (u, q).
Qed.

(** The count of patterns is the only mathematics that is assumed. *)
Theorem certified_dimension finite domain delta bounds pdim_upper :
  cut_count R #|tested :\: finite| delta -> all (geq delta) bounds ->
  accepted E atom bound F exponents (few_cuts bounds) -> in_domains runs finite domain ->
  (space_patterns tested finite domain bounds pdim_upper.+1 < 2 ^ pdim_upper.+1)%N ->
  vc_dimension_below runs answer pdim_upper.+1.
Proof.
move=> counted small /certified_cuts decide domains; apply: dimension_of_patterns.
exact: patterns_in_space counted small decide domains.
Qed.
End Cuts.
